import { holm } from "../../stats/holm.js";
import { reaches } from "../pairing/size.js";
import type { Trial } from "./series.js";
import type { Shift, Test } from "./tests.js";
import type { Change, MeasureName } from "./types.js";
import { isPromise, WATCHES } from "./watched.js";

/** The part of the false-alarm risk that goes to the tests over all checks. */
const OVERALL_PART = 0.25;

/** Which way raises an alarm (`1`), and which way is an improvement (`-1`). */
type Way = 1 | -1;

/** Every test of a run, weighed together so that the chance of any false alarm is `falseAlarm`. */
export function weigh(
  checks: readonly Trial[],
  overall: readonly Trial[],
  falseAlarm: number,
): Change[][] {
  const trials = [...checks, ...overall];
  const tests = trials.flatMap((trial) => trial.tests);
  const claims = [...claimsOf(checks, 1 - OVERALL_PART), ...claimsOf(overall, OVERALL_PART)];
  // An improvement raises no alarm, so it has a risk of its own.
  const [worse, better] = ([1, -1] as const).map((way) =>
    holm(
      tests.map((test) => pValueOf(test, way)),
      claims,
    ),
  );
  let next = 0;
  return trials.map(({ tests: own, minChange, underPolicy }) => {
    const changes = own.flatMap((test) => {
      const at = next++;
      return test.shifts.map((shift): Change => {
        const way = wayOf(test.measure, shift);
        const isBest = shift === bestShift(test, way);
        const pValue = isBest && way !== 0 ? (way === 1 ? worse : better)![at]! : 1;
        const shown = pValue <= falseAlarm && reaches(Math.abs(shift.difference.value), minChange);
        const outcome = shown ? outcomeOf(test.measure, way) : "none";
        const { p: _, onSameItems = null, ...figures } = shift;
        const { measure, on } = test;
        return { measure, on, ...figures, onSameItems, pValue, outcome, alarm: false };
      });
    });
    raiseAlarms(changes, underPolicy);
    return changes;
  });
}

function claimsOf(trials: readonly Trial[], part: number): number[] {
  const claims = trials.flatMap(({ tests }) =>
    tests.map((test) => WATCHES[test.measure].claim * test.part),
  );
  const total = claims.reduce((sum, claim) => sum + claim, 0);
  return claims.map((claim) => (part * claim) / total);
}

/** 0 for a change that is neither, such as fewer flips than noise would make. */
function wayOf(measure: MeasureName, { before, after }: Shift): Way | 0 {
  if (measure === "overconfidence") return Math.abs(after) > Math.abs(before) ? 1 : -1;
  const { worse } = WATCHES[measure];
  if (worse === 0 || Math.sign(after - before) === worse) return 1;
  return isPromise(measure) || measure === "flips" ? 0 : -1;
}

function bestShift({ measure, shifts }: Test, way: number): Shift | undefined {
  return shifts.filter((shift) => wayOf(measure, shift) === way).sort((a, b) => a.p - b.p)[0];
}

function pValueOf(test: Test, way: Way): number {
  const sides = WATCHES[test.measure].worse === 0 ? 2 : 1;
  return Math.min(1, sides * (bestShift(test, way)?.p ?? 1));
}

function outcomeOf(measure: MeasureName, way: number): Change["outcome"] {
  if (way === -1) return "better";
  return WATCHES[measure].worse === 0 || measure === "flips" ? "moved" : "worse";
}

const DECISIONS: MeasureName[] = ["passed", "reviewed", "failed", "flips"];
const ALL_ROUND: MeasureName[] = ["agreement", "brier"];

/** A better grader is bound to answer differently. That matters only where the policy acts on it. */
function raiseAlarms(changes: readonly Change[], underPolicy: boolean): void {
  const shown = changes.filter(({ outcome }) => outcome !== "none");
  for (const change of shown) {
    const { measure, outcome, from, to } = change;
    const meanwhile = shown.filter((other) => other.from <= to && from <= other.to);
    const improved =
      meanwhile.some((other) => other.outcome === "better" && ALL_ROUND.includes(other.measure)) &&
      meanwhile.every((other) => other.outcome !== "worse");
    const matters = measure === "badShare" || (underPolicy && DECISIONS.includes(measure));
    change.alarm = outcome === "worse" || (outcome === "moved" && (matters || !improved));
  }
}
