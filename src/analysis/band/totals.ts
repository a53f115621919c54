import type { ScoreOrder } from "../../stats/tally.js";
import { orderScores } from "../sampling/score-order.js";
import type { ScoredItems } from "./scored-items.js";

/** Running totals along the distinct scores: entry `k` sums the `k` lowest. */
export interface Totals extends ScoreOrder {
  /** Labelled items. */
  good: Float64Array;
  bad: Float64Array;
  /** The same, weighted to stand for all items where that can be done. */
  goodWeight: Float64Array;
  badWeight: Float64Array;
  /** All items, labelled or not. */
  items: Float64Array;
  /** The same, unless the data lacks unlabelled items: then the labelled, weighted. */
  traffic: Float64Array;
  /** Its total, with the grader failures. */
  allTraffic: number;
}

export function runningTotals(view: ScoredItems): Totals {
  const order = orderScores(view.score);
  const blank = () => new Float64Array(order.score.length + 1);
  const [good, bad, items] = [blank(), blank(), blank()];
  const weight = view.rates === undefined ? null : view.weight;
  const [goodWeight, badWeight] = weight === null ? [good, bad] : [blank(), blank()];
  const partial = weight !== null && view.rates!.partial;
  let allTraffic = 0;
  for (let item = 0; item < view.score.length; item++) {
    const entry = order.cellOf[item]! + 1;
    const count = view.count[item]!;
    allTraffic += partial ? count * weight[item]! : count;
    if (entry === 0) continue;
    if (Number.isNaN(view.bad[item])) {
      items[entry]! += count;
      continue;
    }
    const badCount = badItems(view, item);
    // With a million scores, each write is a cache miss.
    if (badCount > 0) bad[entry]! += badCount;
    if (badCount < count) good[entry]! += count - badCount;
    if (weight === null) continue;
    badWeight[entry]! += badCount * weight[item]!;
    goodWeight[entry]! += (count - badCount) * weight[item]!;
  }
  for (const sums of new Set([good, bad, items, goodWeight, badWeight])) accumulate(sums);
  for (let entry = 0; entry < items.length; entry++) items[entry]! += good[entry]! + bad[entry]!;
  const traffic = partial ? goodWeight.map((sum, entry) => sum + badWeight[entry]!) : items;
  return { ...order, good, bad, goodWeight, badWeight, items, traffic, allTraffic };
}

/** How many of the items that a labelled row stands for are bad. */
export function badItems({ bad, count }: ScoredItems, item: number): number {
  return bad[item] === 1 ? count[item]! : Math.round(bad[item]! * count[item]!);
}

export function accumulate(sums: Float64Array): void {
  for (let entry = 1; entry < sums.length; entry++) sums[entry]! += sums[entry - 1]!;
}
