import type {
  Change,
  CheckDrift,
  GraderDrift,
  MeasureName,
  PolicyStanding,
} from "../../analysis/drift/types.js";
import type { Span } from "../document.js";
import { type Format, percent, points, shorten, signed, threeDecimals } from "../format.js";

/** In the order in which they are worth telling. */
export const MEASURE_NAMES: Record<MeasureName, string> = {
  failures: "grader failures",
  agreement: "agreement with the labels",
  missed: "bad items missed",
  falsePass: "wrong passes",
  falseFail: "wrong fails",
  blocked: "good items blocked",
  badShare: "the share of bad items",
  brier: "the Brier score",
  overconfidence: "over-confidence",
  passed: "the share passed",
  failed: "the share failed",
  reviewed: "the share sent to review",
  usualAnswer: "the share given the usual answer",
  flips: "flipped decisions",
  score: "the mean score",
  confidence: "the mean confidence",
};

const ORDER = Object.keys(MEASURE_NAMES);

export function inTellingOrder(changes: readonly Change[]): Change[] {
  const rank = ({ measure, alarm, outcome }: Change) =>
    ORDER.indexOf(measure) + ORDER.length * (alarm ? 0 : outcome === "better" ? 1 : 2);
  return changes.toSorted((a, b) => rank(a) - rank(b) || a.from - b.from);
}

/** The change that best sums up a result; none if it is steady. */
export function leadingChange({ changes }: GraderDrift): Change | undefined {
  return inTellingOrder(changes).find(({ outcome }) => outcome !== "none");
}

export function formatsOf(measure: MeasureName): { figure: Format; change: Format } {
  if (measure === "overconfidence")
    return { figure: (value) => `${points(value)} points`, change: points };
  if (measure !== "brier" && measure !== "score") return { figure: percent, change: points };
  return { figure: threeDecimals, change: (value) => signed(value, 3) };
}

/** `agreement with the labels fell from 88% to 78%`. */
export function changeInWords({ measure, on, before, after }: Change, overTime: boolean): string {
  const [name, { figure }] = [MEASURE_NAMES[measure], formatsOf(measure)];
  const [was, is] = [figure(before), figure(after)];
  if (on === "policy") {
    return measure === "badShare"
      ? `the policy was drawn for ${was} bad items, and the labels show ${is}`
      : `${name}, which the policy holds to ${was}, are at ${is}`;
  }
  if (measure === "flips" && !overTime)
    return `re-run noise could flip ${was} of decisions, and ${is} flipped`;
  return `${name} ${after > before ? "rose" : "fell"} from ${was} to ${is}`;
}

/** `in kestrel 2.1`, `since 2026-03-02`, `from 2026-03-02 to 2026-03-04`. */
export function whenInWords(
  { periods }: GraderDrift,
  { from, to }: Change,
  overTime: boolean,
): string {
  const [first, last] = [from, to].map((at) => shorten(periods[at]!.name));
  if (!overTime) return `in ${first}`;
  if (to === periods.length - 1) return `since ${first}`;
  return from === to ? `in the window of ${first}` : `from ${first} to ${last}`;
}

const STATUSES: Record<GraderDrift["status"], Span> = {
  drifted: { badge: "Drifted", tone: "bad" },
  improved: { badge: "Improved", tone: "good" },
  steady: { badge: "No drift", tone: "good" },
  "not-compared": { badge: "Not compared", tone: "neutral" },
};

/** An improvement that moves the policy's decisions is no fault, but needs a look. */
export function isWelcome({ drifted, changes }: GraderDrift): boolean {
  const outcomes = new Set(changes.map(({ outcome }) => outcome));
  const others = changes.filter(({ alarm }) => alarm).some(({ measure }) => measure === "badShare");
  return (
    drifted && outcomes.has("better") && outcomes.has("moved") && !outcomes.has("worse") && !others
  );
}

const WIDE = 0.1;

/** The latest change in agreement, where the labels leave room for a large fall. */
export function openFall({ status, changes }: GraderDrift): Change | undefined {
  const agreement = changes.filter(({ measure }) => measure === "agreement");
  const latest = agreement.filter(({ from }) => from === agreement.at(-1)!.from);
  const isOpen = status === "steady" && latest.every(({ difference }) => difference.low <= -WIDE);
  return isOpen ? latest[0] : undefined;
}

/** Many flipped decisions, where nothing shows how many a plain re-run flips. */
export function unexplainedFlips(result: GraderDrift | CheckDrift) {
  if (result.status !== "steady" || !("findings" in result)) return undefined;
  return result.findings.find(({ code }) => code === "flips-unexplained");
}

export function statusBadge(result: GraderDrift | CheckDrift): Span {
  if (openFall(result) ?? unexplainedFlips(result))
    return { badge: "Cannot tell", tone: "neutral" };
  return isWelcome(result)
    ? { badge: "Improved, moves decisions", tone: "warning" }
    : STATUSES[result.status];
}

export const CAUSES: Record<NonNullable<GraderDrift["cause"]>, { brief: string; full: string }> = {
  grader: {
    brief: "The grader changed",
    full: "The grader changed: this is not explained by different items.",
  },
  "likely-grader": {
    brief: "Likely the grader",
    full: "The grader has likely changed, unless the items grew harder. Re-run some earlier items to be sure.",
  },
  traffic: {
    brief: "The traffic changed",
    full: "The traffic changed, and nothing shows that the grader did. Lines drawn for the old traffic may not suit the new.",
  },
  both: {
    brief: "Grader and traffic",
    full: "The traffic changed, and so did the grader's performance.",
  },
  unknown: {
    brief: "Grader or traffic",
    full: "The data cannot tell whether the grader or the traffic changed. Re-run some earlier items to find out.",
  },
};

export const LINE_BADGES: Record<PolicyStanding["lines"][number]["verdict"], Span> = {
  holds: { badge: "Holds", tone: "good" },
  broken: { badge: "Broken", tone: "bad" },
  "cannot-tell": { badge: "Cannot tell", tone: "neutral" },
};

export function hasBrokenLine({ policy }: CheckDrift): boolean {
  return policy?.lines.some(({ verdict }) => verdict === "broken") ?? false;
}
