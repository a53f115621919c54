import { holm } from "../../stats/holm.js";
import { groupBy } from "../pairing/names.js";
import type { Trial } from "./series.js";
import type { Shift, Test } from "./tests.js";
import type { Change, GraderDrift, MeasureName } from "./types.js";
import { isPromise, WATCHES } from "./watched.js";

/** The part of the false-alarm risk that goes to the tests over all checks. */
const OVERALL_PART = 0.25;
// A change of exactly the smallest size must not fall short of it by a rounding error.
const ROUNDING = 1e-12;

/** Which way raises an alarm (`1`), and which way is an improvement (`-1`). */
type Way = 1 | -1;

/** Every test of a run, weighed together so that the chance of any false alarm is `falseAlarm`. */
export function weigh(
  checks: readonly Trial[],
  overall: readonly Trial[],
  { falseAlarm, overTime }: { falseAlarm: number; overTime: boolean },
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
        const shown =
          pValue <= falseAlarm && Math.abs(shift.difference.value) >= minChange - ROUNDING;
        const outcome = shown ? outcomeOf(test.measure, way) : "none";
        const { from, to, items, before, after, difference } = shift;
        const { measure, on } = test;
        return {
          measure,
          on,
          from,
          to,
          items,
          before,
          after,
          difference,
          pValue,
          outcome,
          alarm: false,
        };
      });
    });
    const episodes = overTime ? [changes] : [...groupBy(changes, ({ from }) => from).values()];
    for (const episode of episodes) raiseAlarms(episode, underPolicy);
    return overTime ? changes.filter(({ outcome }) => outcome !== "none") : changes;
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

/** A better grader is bound to answer differently. That matters only where the policy acts on it. */
function raiseAlarms(changes: readonly Change[], underPolicy: boolean): void {
  const improved =
    changes.some(({ outcome }) => outcome === "better") &&
    !changes.some(({ outcome }) => outcome === "worse");
  for (const change of changes) {
    const matters = underPolicy && (DECISIONS.includes(change.measure) || change.on === "policy");
    change.alarm =
      change.outcome === "worse" || (change.outcome === "moved" && (!improved || matters));
  }
}

/** Enough of the same items to say that the grader has not changed on them. */
const ENOUGH_SAME = 30;
const BY_LABEL: MeasureName[] = ["missed", "blocked"];

/** Whether it was the grader or the traffic that changed, as far as the data can tell. */
export function causeOf(changes: readonly Change[], sameItems: number): GraderDrift["cause"] {
  const alarms = changes.filter(({ alarm }) => alarm);
  if (alarms.length === 0) return null;
  const has = (test: (change: Change) => boolean) => alarms.some(test);
  const grader = has(({ on, measure }) => on === "same" || measure === "failures");
  const traffic = has(({ measure }) => measure === "badShare");
  if (grader) return traffic ? "both" : "grader";
  // The same items rule the grader out only if they leave no room for a change of that size.
  const ruledOut = (alarm: Change) =>
    changes.every(
      ({ on, measure, from, difference: { low, high } }) =>
        on !== "same" ||
        measure !== alarm.measure ||
        from !== alarm.from ||
        alarm.difference.value < low ||
        alarm.difference.value > high,
    );
  if (sameItems >= ENOUGH_SAME && has((alarm) => alarm.on === "fresh" && ruledOut(alarm)))
    return "traffic";
  // A new mix of good and bad items leaves the errors on each as they were.
  if (traffic) return has(({ measure }) => BY_LABEL.includes(measure)) ? "both" : "traffic";
  return has(({ on, outcome }) => on === "fresh" && outcome === "worse")
    ? "likely-grader"
    : "unknown";
}
