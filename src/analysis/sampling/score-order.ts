import type { Group } from "../../model/dataset.js";
import { chosenRun } from "../../model/item.js";
import { type ScoreOrder, sortScores } from "../../stats/tally.js";

/** Each item's score, from the one run that stands for it; NaN where that run is a failure. */
export function chosenScores({ items, answers }: Group, seed: number): Float64Array {
  if (answers.length === items.length) return answers.score;
  return items.count.map((_, item) => answers.score[chosenRun(items, item, seed)]!);
}

// Weights, AUROC, the band and every judged line ask for the same order, and the sort is most of their cost.
const orders = new WeakMap<Float64Array, ScoreOrder>();

/** @param scores Must not change afterwards. */
export function orderScores(scores: Float64Array): ScoreOrder {
  if (!orders.has(scores)) orders.set(scores, sortScores(scores));
  return orders.get(scores)!;
}

/** The sum of `amount` over the items at each distinct score. */
export function sumByScore(order: ScoreOrder, amount: (item: number) => number): Float64Array {
  const sums = new Float64Array(order.score.length);
  for (let item = 0; item < order.cellOf.length; item++) {
    const cell = order.cellOf[item]!;
    if (cell >= 0) sums[cell]! += amount(item);
  }
  return sums;
}
