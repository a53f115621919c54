import type { CheckDrift, Drift, GraderDrift } from "../../analysis/drift/types.js";
import { type Text, withCode } from "../document.js";
import { count, inPoints, listOf, percent, plural, shorten } from "../format.js";
import { checkName } from "../group-names.js";
import {
  CAUSES,
  changeInWords,
  hasBrokenLine,
  isWelcome,
  leadingChange,
  openFall,
  unexplainedFlips,
  whenInWords,
} from "./words.js";

const MOST_NAMED = 3;

function where(some: readonly CheckDrift[], { checks }: Drift): string {
  if (checks.length === 1) return "";
  if (some.length > MOST_NAMED)
    return ` on ${count(some.length)} of ${plural(checks.length, "check")}`;
  return ` on ${listOf([...new Set(some.map(checkName))])}`;
}

/** The leading change of the first of these results, as a clause. */
function story(results: readonly (GraderDrift | CheckDrift)[], overTime: boolean): string {
  const result = results[0]!;
  const change = leadingChange(result);
  const isGone = "findings" in result && result.findings.some(({ alarm }) => alarm);
  const subject = results.length > 1 && "check" in result ? `on ${checkName(result)}, ` : "";
  if (isGone || !change) return `${subject}its answers have stopped`;
  const told = isWelcome(result)
    ? result.changes.find(({ outcome }) => outcome === "better")!
    : change;
  return `${subject}${changeInWords(told, overTime)} ${whenInWords(result, told, overTime)}`;
}

/** @param checks The gravest first. */
export function answerOf(drift: Drift, checks: readonly CheckDrift[]): string {
  const overTime = drift.window !== null;
  const drifted = checks.filter((check) => check.drifted);
  const overall = drift.overall.filter((each) => each.drifted);
  if (drifted.length > 0 && overall.length === 0 && drifted.every(isWelcome)) {
    return `The grader improved${where(drifted, drift)}, and that moves decisions under the policy: ${story(drifted, overTime)}.`;
  }
  if (drifted.length > 0) {
    const also = overall.length > 0 ? ", and over all checks together" : "";
    return `Drift found${where(drifted, drift)}${also}: ${story([...drifted, ...overall], overTime)}.`;
  }
  if (overall.length > 0) {
    return `Drift found over all of ${shorten(overall[0]!.grader)}'s checks together, though no single check shows it: ${story(overall, overTime)}.`;
  }
  const improved = checks.filter(({ status }) => status === "improved");
  if (improved.length > 0)
    return `No drift, and an improvement${where(improved, drift)}: ${story(improved, overTime)}.`;
  const better = drift.overall.filter(({ status }) => status === "improved");
  if (better.length > 0)
    return `No drift, and an improvement over all checks together: ${story(better, overTime)}.`;
  const compared = checks.filter(({ status }) => status === "steady");
  if (compared.length === 0) {
    const held = drift.window
      ? `one ${drift.window} of answers`
      : "no later version, and no labels to hold the policy to";
    return `There is nothing to compare yet: the input has ${held}.`;
  }
  const { periods } = compared[0]!;
  const [first, last] = [periods[0]!, periods.at(-1)!].map(({ name }) => shorten(name));
  const span = periods.length > 1 ? `from ${first} to ${last}` : "against the policy";
  return `No drift found${compared.length > 1 ? ` on ${plural(compared.length, "check")}` : ""} ${span}.`;
}

export function nextStepOf(drift: Drift, checks: readonly CheckDrift[]): Text {
  const redraw = "draw the lines again on recent labels, with `calibrant thresholds`.";
  const first = [...checks, ...drift.overall].find(({ drifted }) => drifted);
  if (first) {
    if (first.cause === null)
      return "Find out why the check gets no answers, or take it out of the suite.";
    if (leadingChange(first)?.measure === "failures")
      return "Find out why the grader's calls fail. Until then those items go to review.";
    if (isWelcome(first)) return withCode(`Look at the flipped decisions, then ${redraw}`);
    if (
      leadingChange(first)?.measure === "flips" &&
      first.periods.some(({ flips }) => flips?.rerun === null)
    ) {
      return withCode(
        "Look at the flipped decisions. If this grader always flips so many, show that by running items twice, or say so with `--rerun-flips SHARE`.",
      );
    }
    if (first.cause === "traffic") return withCode(`The traffic changed, so ${redraw}`);
    if (first.cause === "unknown") return CAUSES.unknown.full;
    return withCode(`Go back to the earlier version or rubric if you can. Otherwise ${redraw}`);
  }
  const broken = checks.filter(hasBrokenLine);
  if (broken.length > 0) {
    return [
      `A line looks broken${where(broken, drift)}, short of an alarm. Label more items there, or `,
      ...withCode(redraw),
    ];
  }
  if (checks.some(({ findings }) => findings.some(({ code }) => code === "not-pinned"))) {
    return withCode(
      "The policy is pinned to an earlier version. Move it to this one with `calibrant thresholds`.",
    );
  }
  const isIdle = checks.every(({ status }) => status === "not-compared");
  return isIdle ? "Run this again when there are more answers or labels." : reassurance(checks);
}

/** No alarm is no proof: say what the labels leave open. */
function reassurance(checks: readonly CheckDrift[]): Text {
  const flipped = checks.find(unexplainedFlips);
  if (flipped) {
    const { message } = unexplainedFlips(flipped)!;
    return checks.length > 1 ? `On ${checkName(flipped)}, ${message}` : message;
  }
  if (checks.every(({ periods }) => periods.every(({ labelled }) => labelled === 0))) {
    return withCode(
      "Nothing to do. Without labels only the answers were compared; `calibrant sample` picks items to label.",
    );
  }
  const falls = checks.flatMap((check) => {
    const fall = openFall(check);
    return fall ? [{ check, low: fall.difference.low }] : [];
  });
  const [worst] = falls.sort((a, b) => a.low - b.low);
  if (!worst) return "Nothing to do.";
  const on = checks.length > 1 ? ` on ${checkName(worst.check)}` : "";
  return `The labels are too few to rule out a fall in agreement of up to ${inPoints(worst.low)}${on}. Label more items to be sure.`;
}

export function promiseInWords({ window, falseAlarm }: Drift): string {
  const looks = window === null ? "in a run" : "ever, however often this is run as the log grows,";
  return `An alarm needs both evidence and a change large enough to matter. On an unchanged grader and traffic, the chance of any alarm ${looks} is at most ${percent(falseAlarm)}.`;
}
