import { causeOf } from "./cause.js";
import type { CheckTrial, Settings, Trial } from "./series.js";
import type { Change, Drift, GraderDrift, MeasureName, Period } from "./types.js";
import { weigh } from "./weigh.js";

/** Weighs all of a run's tests together, and says what they come to. */
export function resultsOf(
  checks: readonly CheckTrial[],
  overall: readonly Trial[],
  { falseAlarm, window }: Settings,
): Pick<Drift, "checks" | "overall"> {
  const overTime = window !== undefined;
  const changes = weigh(checks, overall, falseAlarm);
  const resultOf = (trial: Trial, at: number, found: boolean): GraderDrift => {
    const shown = changes[at]!.filter(({ outcome }) => outcome !== "none");
    const drifted = found || shown.some(({ alarm }) => alarm);
    const improved = shown.some(({ outcome }) => outcome === "better");
    const calm = trial.tests.length === 0 ? "not-compared" : improved ? "improved" : "steady";
    return {
      grader: trial.grader,
      drifted,
      status: drifted ? "drifted" : calm,
      cause: causeOf(shown),
      periods: overTime ? withMainFigures(trial.periods, shown) : trial.periods,
      changes: overTime ? shown : changes[at]!,
    };
  };
  return {
    checks: checks.map((trial, at) => {
      const { check, slice, findings, labelSources } = trial;
      const result = resultOf(
        trial,
        at,
        findings.some(({ alarm }) => alarm),
      );
      return {
        check,
        slice,
        ...result,
        findings,
        labelSources,
        policy: trial.standing(result.changes),
      };
    }),
    overall: overall.map((trial, at) => resultOf(trial, checks.length + at, false)),
  };
}

const MAIN: MeasureName[] = ["agreement", "passed", "usualAnswer", "score"];

/** Two main figures and those that changed. All of them for a year of days would swamp the result. */
function withMainFigures(periods: readonly Period[], changes: readonly Change[]): Period[] {
  const main = MAIN.filter((measure) => periods.some(({ figures }) => figures[measure])).slice(
    0,
    2,
  );
  const kept = new Set<string>([...main, ...changes.map(({ measure }) => measure)]);
  return periods.map((period) => {
    const figures = Object.entries(period.figures).filter(([measure]) => kept.has(measure));
    return { ...period, figures: Object.fromEntries(figures) };
  });
}
