import { differenceOf } from "../../stats/difference.js";
import type { Change, GraderDrift, MeasureName } from "./types.js";

const BY_LABEL: MeasureName[] = ["missed", "blocked"];

/** Whether it was the grader or the traffic that changed, as far as the data can tell. */
export function causeOf(changes: readonly Change[]): GraderDrift["cause"] {
  const alarms = changes.filter(({ alarm }) => alarm);
  if (alarms.length === 0) return null;
  const grader = alarms.some(({ on, measure }) => on === "same" || measure === "failures");
  const newMix = alarms.some(({ measure }) => measure === "badShare");
  if (grader) return newMix ? "both" : "grader";
  const falls = alarms.filter(
    (alarm) => alarm.on === "fresh" && alarm.outcome === "worse" && !clearsGrader(alarm),
  );
  // A new mix of good and bad items leaves the errors on each as they were.
  if (newMix) return falls.some(({ measure }) => BY_LABEL.includes(measure)) ? "both" : "traffic";
  if (falls.length > 0) return "likely-grader";
  return alarms.some(clearsGrader) ? "traffic" : "unknown";
}

/** The same items clear the grader only if they are shown to have moved less than the fresh ones. */
function clearsGrader({ difference, onSameItems }: Change): boolean {
  if (onSameItems === null) return false;
  const { low, high } = differenceOf(onSameItems, difference);
  return difference.value > 0 ? low > 0 : high < 0;
}
