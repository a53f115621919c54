import type { CheckComparison, SwitchVerdict } from "../../analysis/compare/types.js";
import type { Span, Tone } from "../document.js";
import { count, inPoints, percent, plural, shorten } from "../format.js";

export const TONES: Record<SwitchVerdict, Exclude<Tone, "neutral">> = {
  switch: "good",
  keep: "bad",
  inconclusive: "warning",
};
const BADGES: Record<SwitchVerdict, string> = {
  switch: "Switch",
  keep: "Keep",
  inconclusive: "Inconclusive",
};

export function verdictBadge({ verdict }: CheckComparison): Span {
  return { badge: BADGES[verdict], tone: TONES[verdict] };
}

export function namesOf({ baseline, candidate }: CheckComparison): [string, string] {
  return [shorten(baseline.name), shorten(candidate.name)];
}

/** A few words, to stand under the verdict. */
export function groundsInBrief(result: CheckComparison): string {
  const { grounds, labelsNeeded, items } = result;
  if (labelsNeeded !== null) return `About ${count(labelsNeeded)} more labels`;
  return {
    better: "Agrees more",
    "within-margins": "As good, within the margins",
    "misses-more": "Misses more bad items",
    "agrees-less": "Agrees less",
    "blocks-more": "Blocks far more good items",
    "too-few-labels": "Needs labelled bad items",
    "too-few-bad": "Needs labelled bad items",
    "left-out": `${plural(items.leftOut, "labelled item")} left out`,
    "not-answered": "Not answered",
    "not-paired": "No items in common",
    "no-labels": "No labels",
    "biased-labels": "Labels are not a fair sample",
    "conflicting-labels": "Labels conflict",
    "different-scales": "Scales differ",
  }[grounds];
}

/** Why the verdict is what it is, as a clause that calls the candidate `next`. */
export function groundsInWords(result: CheckComparison, next: string): string {
  const { grounds, evidence, margins, items } = result;
  const [old] = namesOf(result);
  const both = (name: "agreement" | "missed" | "blocked") => {
    const { baseline, candidate } = evidence!.metrics[name];
    return `${percent(candidate.value!)} against ${percent(baseline.value!)}`;
  };
  switch (grounds) {
    case "better":
      return `${next} agrees with the labels more often (${both("agreement")})`;
    case "within-margins":
      return `${next} agrees with the labels about as often (${both("agreement")}), and is shown to be at most ${inPoints(margins.agreement)} worse`;
    case "misses-more":
      return `${next} misses more of the bad items (${both("missed")})`;
    case "agrees-less":
      return `${next} agrees with the labels less often (${both("agreement")})`;
    case "blocks-more":
      return `${next} blocks far more of the good items (${both("blocked")})`;
    case "too-few-labels":
      return `${labelledItems(result)} cannot show whether ${next} is within ${inPoints(margins.agreement)} of ${old} on agreement (${both("agreement")})`;
    case "too-few-bad":
      return evidence!.bounds.missed === null
        ? `no labelled item is bad, so nothing shows that ${next} would catch one`
        : `too few labelled items are bad to show that ${next} misses at most ${inPoints(margins.missed)} more of them (${both("missed")})`;
    case "left-out":
      return `${next} has no answer for ${plural(items.leftOut, "labelled item")}, and they may be the ones that it finds hard`;
    case "not-answered":
      return `${next} does not answer this check`;
    case "not-paired":
      return "the two have no named items in common on this check";
    case "no-labels":
      return "no item that both answered has a label";
    case "biased-labels":
      return "the labelled items do not stand for all items";
    case "conflicting-labels":
      return `the inputs label ${plural(items.conflicts, "item")} differently, too many to judge by`;
    case "different-scales":
      return "the two graders' answers cannot be held to the labels in the same way";
  }
}

/** Five items run 100 times are five items, and the verdict says so. */
function labelledItems({ items, evidence }: CheckComparison): string {
  const runs = Math.round(evidence!.candidate.answers / items.paired);
  const repeated = runs > 1 ? `, even when each is run ${count(runs)} times,` : "";
  return `${plural(items.labelled, "labelled item")}${repeated}`;
}

/** What to do about an inconclusive check. Commands are in backquotes, and no user's text is in it. */
export function remedyOf({ grounds, labelsNeeded, evidence }: CheckComparison): string {
  if (labelsNeeded !== null) {
    return `Label about ${count(labelsNeeded)} more items, answered by both graders. That would likely settle it.`;
  }
  switch (grounds) {
    case "blocks-more":
      return "Check that `--pass` names the good outcome, and look at the good items that it blocks.";
    case "left-out":
      return "Run the candidate on those items too. If it was run on a random part on purpose, add `--subset`.";
    case "not-answered":
    case "not-paired":
      return "Run both graders on the same items.";
    case "no-labels":
      return "Label a random sample of the items that both answered: `calibrant sample` picks one.";
    case "biased-labels":
      return evidence!.sampling.note!;
    case "conflicting-labels":
      return "Check that an item's name means the same item in both inputs, and keep the labels in one `--labels` file.";
    case "different-scales":
      return "Say which answers pass with `--pass ANSWER`, so that it is the same for both.";
    default:
      return "Label more items, until some of them are bad.";
  }
}
