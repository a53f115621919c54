import type { Group } from "../../model/dataset.js";
import { chosenRun } from "../../model/item.js";
import { orderByValue } from "../../stats/order.js";

/** The distinct scores in rising order, and where each item falls among them. */
export interface ScoreOrder {
  score: Float64Array;
  /** For each item, its index in `score`; -1 for a grader failure. */
  cellOf: Int32Array;
}

/** Each item's score, from the one run that stands for it; NaN where that run is a failure. */
export function chosenScores({ items, answers }: Group, seed: number): Float64Array {
  if (answers.length === items.length) return answers.score;
  return items.count.map((_, item) => answers.score[chosenRun(items, item, seed)]!);
}

// Weights, the band and every judged line ask for the same order, and the sort is most of their cost.
const orders = new WeakMap<Float64Array, ScoreOrder>();

/** @param scores Must not change afterwards. */
export function orderScores(scores: Float64Array): ScoreOrder {
  if (!orders.has(scores)) orders.set(scores, sortScores(scores));
  return orders.get(scores)!;
}

function sortScores(scores: Float64Array): ScoreOrder {
  // The sort takes no NaN, so failures go last and are then left out.
  const sortable = scores.includes(Number.NaN)
    ? scores.map((score) => (Number.isNaN(score) ? Infinity : score))
    : scores;
  const order = orderByValue(sortable);
  const score = new Float64Array(scores.length);
  const cellOf = new Int32Array(scores.length).fill(-1);
  let length = 0;
  for (let rank = 0; rank < order.length; rank++) {
    const item = order[rank]!;
    const value = sortable[item]!;
    if (value === Infinity) break;
    if (length === 0 || value !== score[length - 1]) score[length++] = value;
    cellOf[item] = length - 1;
  }
  return { score: score.subarray(0, length), cellOf };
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
