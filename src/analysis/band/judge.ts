import { lowerBound, upperBound } from "../../stats/binomial.js";
import { type Estimate, missing } from "../../stats/estimate.js";
import { MeanSums } from "../../stats/mean.js";
import type { Side } from "./ladder.js";
import type { ScoredItems } from "./scored-items.js";
import { isTestable, thin } from "./thinning.js";
import { badItems } from "./totals.js";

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

export function isBeyond(side: Side, line: number, score: number): boolean {
  return side === "pass" ? score >= line : score < line;
}

/** Judges a `passAt` or `acceptAt` (side `pass`), or a `failBelow`, on the labelled items. */
export function judgeLine(
  view: ScoredItems,
  side: Side,
  line: number,
  target: number,
  confidenceLevel: number,
): LineEvidence {
  const { score, bad, count, weight } = view;
  const { lowest, share } = reach(view, side, line);
  let [items, errors, mass, errorMass, trials, events] = [0, 0, 0, 0, 0, 0];
  for (let item = 0; item < score.length; item++) {
    if (Number.isNaN(bad[item]) || !isBeyond(side, line, score[item]!)) continue;
    const wrong = side === "pass" ? badItems(view, item) : count[item]! - badItems(view, item);
    items += count[item]!;
    errors += wrong;
    mass += count[item]! * (weight?.[item] ?? 1);
    errorMass += wrong * (weight?.[item] ?? 1);
    if (view.rates === undefined) continue;
    const kept = thin(view, item, lowest);
    trials += kept[0] + kept[1];
    events += kept[side === "pass" ? 1 : 0];
  }
  if (view.rates === undefined && isTestable(view)) [trials, events] = [items, errors];
  const low = trials > 0 ? lowerBound(events, trials, 1 - confidenceLevel) : null;
  const high = trials > 0 ? upperBound(events, trials, 1 - confidenceLevel) : null;
  const verdict = (high ?? 1) <= target ? "holds" : (low ?? 0) > target ? "broken" : "cannot-tell";
  const errorRate = mass > 0 ? errorMass / mass : null;
  return { verdict, items, errors, errorRate, low, high, share };
}

/** The share of all items beyond a line, and the lowest rate at which any of them was labelled. */
function reach({ score, count, weight, rates }: ScoredItems, side: Side, line: number) {
  const standsFor = (item: number) => count[item]! * (rates?.partial ? weight![item]! : 1);
  let [lowest, beyond, all] = [1, 0, 0];
  for (let item = 0; item < score.length; item++) {
    all += standsFor(item);
    if (!isBeyond(side, line, score[item]!)) continue;
    beyond += standsFor(item);
    if (rates !== undefined) lowest = Math.min(lowest, rates.least[item]!);
  }
  return { lowest, share: all > 0 ? beyond / all : 0 };
}

/** The share of items that are bad, and the share of those that `passAt` lets through. */
export function badFigures(
  view: ScoredItems,
  passAt: number | null,
): { badShare: Estimate; missed: Estimate } {
  const { score, count, weight } = view;
  if (weight === null || view.group.scale.passing === null) {
    const why = weight === null ? view.sampling.note! : "Nothing says which answers pass.";
    return { badShare: missing(why), missed: missing(why) };
  }
  const [all, bad] = [new MeanSums(), new MeanSums()];
  for (let item = 0; item < score.length; item++) {
    if (Number.isNaN(view.bad[item]) || weight[item] === 0) continue;
    const badCount = badItems(view, item);
    if (badCount < count[item]!) all.add(count[item]! - badCount, weight[item]!, 0, 1);
    if (badCount === 0) continue;
    all.add(badCount, weight[item]!, 1, 1);
    bad.add(badCount, weight[item]!, passAt !== null && score[item]! >= passAt ? 1 : 0, 1);
  }
  const badShare = all.units > 0 ? all.rateInterval() : missing("No item is labelled.");
  if (passAt === null && bad.units > 0) return { badShare, missed: { value: 0, low: 0, high: 0 } };
  const missed = bad.units > 0 ? bad.rateInterval() : missing("No labelled item is bad.");
  return { badShare, missed };
}
