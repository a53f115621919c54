import type { Group } from "../../model/dataset.js";
import { quote, type Warning } from "../../model/errors.js";
import type { GradedCheck } from "../../model/policy.js";
import { reportProgress } from "../../model/progress.js";
import { rateOf } from "../../stats/difference.js";
import { conflictWarning } from "../pairing/labels.js";
import { byCheck } from "../pairing/groups.js";
import { goesBy, identify } from "../pairing/names.js";
import { labelFindings, pinFindings, versionFindings } from "./findings.js";
import { isOrderGuessed } from "./order.js";
import { overallAcrossVersions, type StagedStep } from "./overall-versions.js";
import {
  type CheckTrial,
  isPinned,
  labelSourcesOf,
  type Run,
  ruleFor,
  type Series,
  type SeriesTrials,
  type Settings,
  settingsFor,
} from "./series.js";
import { Stages } from "./stages.js";
import { standingOf } from "./standing.js";
import { type Step, stepBetween } from "./step.js";
import { strayTests } from "./strays.js";
import { policyRate, rateShift, type Test } from "./tests.js";
import { outageFindings, vanished } from "./vanished.js";
import { measured, periodOf, type Version, versionsOf } from "./version.js";
import { type Frame, frameOf } from "./frame.js";
import { MEASURES } from "./watched.js";

/** Each later version against the baseline, by tests that are read once. */
export function acrossVersions(
  run: Run,
  series: Series,
  strays: readonly Group[],
  warnings: Warning[],
): SeriesTrials {
  const stages = new Stages(series.groups);
  const latest = identify(stages.firstGroups, run.sources).at(-1)!.name;
  const staged: StagedStep[] = [];
  const ofChecks = byCheck(series.groups);
  const checks = ofChecks.map((own, done) => {
    reportProgress("Testing checks", done, ofChecks.length);
    const { trial, steps } = followCheck(run, series, stages.inOrder(own));
    if (stages.dropped(own))
      trial.findings.unshift(vanished(`${quote(latest)} has no answers for this check.`));
    warnings.push(...steps.flatMap(({ step }) => conflicts(trial.check, step)));
    const last = steps.at(-1);
    if (last) trial.tests.push(...strayTests([last.earlier, last.later], strays, steps.length));
    for (const [at, { step, earlier, later }] of steps.entries()) {
      const stage = stages.of(later);
      const isSuperseded = at + 1 < steps.length && stages.of(steps[at + 1]!.later) === stage;
      if (isSuperseded || !earlier.itemsNamed || !later.itemsNamed) continue;
      const [baseline, name] = [trial.periods[0]!.name, trial.periods[at + 1]!.name];
      staged.push({ stage, baseline, name, samples: step.agreement });
    }
    return trial;
  });
  return { checks, overall: overallAcrossVersions(series.grader, staged, run.settings.minChange) };
}

function followCheck(run: Run, series: Series, ordered: Group[]) {
  const { check, slice } = ordered[0]!.key;
  const rule = ruleFor(run, series, check);
  const settings = settingsFor(run, check, rule);
  const groups = fromBaseline(ordered, settings.baseline, rule);
  const frame = frameOf(groups, rule);
  const earlier = groups[0]!;
  const steps = groups.slice(1).map((later, at) => {
    const step = stepBetween(run.dataset, [earlier, later], { frame, period: at + 1, settings });
    return { step, earlier, later };
  });
  const versions = steps[0]
    ? [steps[0].step.before, ...steps.map(({ step }) => step.after)]
    : versionsOf(groups, settings);
  const latest = versions.at(-1)!;
  const isChosen = (group: Group) =>
    settings.baseline !== undefined ||
    (isPinned(group, rule) && !groups.every((other) => isPinned(other, rule)));
  const trial: CheckTrial = {
    check,
    slice,
    grader: series.grader,
    periods: identify(groups, run.sources).map(({ name }, at) => ({
      ...periodOf(name, versions[at]!, frame),
      ...steps[at - 1]?.step.details,
    })),
    tests: [
      ...steps.flatMap(({ step }) => step.tests),
      ...policyTests(latest, frame, settings, steps.length),
    ],
    minChange: settings.minChange,
    underPolicy: rule !== null,
    labelSources: labelSourcesOf(groups),
    findings: [
      ...(steps.length === 0 ? outageFindings(groups) : []),
      ...versionFindings(groups),
      ...(steps.at(-1)?.step.findings ?? []),
      ...pinFindings(latest.group, rule),
      ...labelFindings(versions.map(({ weights }) => weights)),
    ],
    guessedBaseline: isChosen(earlier) ? undefined : guessedName(earlier, groups.slice(1)),
    standing: () => rule && standingOf(run.dataset, latest, rule, settings),
  };
  return { trial, steps };
}

/** The baseline, and what came after it; or all the others, if the last was named. */
function fromBaseline(
  groups: Group[],
  named: string | undefined,
  rule: GradedCheck | null,
): Group[] {
  const at = groups.findIndex((group) =>
    named === undefined ? isPinned(group, rule) : goesBy(group, named),
  );
  if (at <= 0) return groups;
  const isLast = at === groups.length - 1 && named !== undefined;
  return isLast ? [groups[at]!, ...groups.slice(0, at)] : groups.slice(at);
}

function guessedName(baseline: Group, others: readonly Group[]): string | undefined {
  const { version, rubric } = baseline.key;
  const other = others.find((later) => isOrderGuessed(baseline, later));
  return other && (other.key.version === version ? rubric! : version!);
}

function policyTests(latest: Version, frame: Frame, settings: Settings, period: number): Test[] {
  return MEASURES.flatMap((measure): Test[] => {
    const promised = policyRate(measure, frame.rule, settings);
    const sums = promised && measured(latest, measure, frame);
    if (!promised || !sums) return [];
    const where = { from: period, to: period, items: sums.units };
    return [
      {
        measure,
        on: "policy",
        part: 1,
        shifts: [{ ...where, ...rateShift(promised, rateOf(sums)) }],
      },
    ];
  });
}

function conflicts(check: string, step: Step): Warning[] {
  const remedy = step.irreconcilable
    ? "That is so many that the items are taken to be different ones."
    : "Each counts half, for both versions.";
  return step.conflicts > 0 ? [conflictWarning(check, step.conflicts, remedy)] : [];
}
