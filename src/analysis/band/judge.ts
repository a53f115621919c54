import { lowerBound, upperBound } from "../../stats/binomial.js";
import { type Ladder, ladderOf, type Side, stepOf } from "./ladder.js";
import type { ScoredItems } from "./scored-items.js";
import { runningTotals } from "./totals.js";

/** What the labels say of a line that was fixed before they were seen. */
export interface LineEvidence {
  /** `holds`: the error is shown to be within the target. `broken`: it is shown to be above. */
  verdict: "holds" | "broken" | "cannot-tell";
  /** Labelled items beyond the line, and how many of them were labelled the other way. */
  items: number;
  errors: number;
  /** Weighted to stand for all items beyond the line. Null without labels there. */
  errorRate: number | null;
  /** One-sided exact bounds at the confidence level. Null where no label can be tested. */
  low: number | null;
  high: number | null;
  /** The share of all items beyond the line. */
  share: number;
}

/** Judges a `passAt` or `acceptAt` (side `pass`), or a `failBelow`, on the labelled items. */
export function judgeLine(
  view: ScoredItems,
  side: Side,
  line: number,
  target: number,
  confidenceLevel: number,
): LineEvidence {
  const totals = runningTotals(view);
  const ladder = ladderOf(side, view, totals);
  const step = stepOf(side, line, totals.score);
  const risk = 1 - confidenceLevel;
  const evidence = evidenceAt(ladder, step, risk);
  const { high, errorRate } = evidence;
  const low =
    high === null
      ? null
      : Math.min(lowerBound(ladder.events(step), ladder.trials(step), risk), errorRate ?? 1);
  const verdict = (high ?? 1) <= target ? "holds" : (low ?? 0) > target ? "broken" : "cannot-tell";
  return { verdict, ...evidence, low };
}

/** @param step -1 for a line that takes no item. */
export function evidenceAt(
  ladder: Ladder,
  step: number,
  risk: number,
): Omit<LineEvidence, "verdict" | "low"> {
  if (step < 0) return { items: 0, errors: 0, errorRate: null, high: null, share: 0 };
  const mass = ladder.wrongWeight(step) + ladder.rightWeight(step);
  const errorRate = mass > 0 ? ladder.wrongWeight(step) / mass : null;
  const trials = ladder.trials(step);
  // Thinning may drop errors by luck, but no bound should lie under the error that was seen.
  const high =
    trials > 0 ? Math.max(upperBound(ladder.events(step), trials, risk), errorRate ?? 0) : null;
  return {
    items: ladder.wrong(step) + ladder.right(step),
    errors: ladder.wrong(step),
    errorRate,
    high,
    share: ladder.share(step),
  };
}
