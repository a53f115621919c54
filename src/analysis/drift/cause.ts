import type { Change, GraderDrift, MeasureName } from "./types.js";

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
