import { orderByValue } from "./order.js";

/** The distinct scores in rising order, and where each given score falls among them. */
export interface ScoreOrder {
  score: Float64Array;
  /** For each given score, its index in `score`; -1 for NaN. */
  cellOf: Int32Array;
}

/**
 * The distinct scores, with the weight of events and of non-events at each. Bins, the isotonic
 * fit and AUROC read tallies, so ties and weights are handled once.
 */
export interface Tally extends ScoreOrder {
  length: number;
  yes: Float64Array;
  no: Float64Array;
}

export function sortScores(scores: Float64Array): ScoreOrder {
  // The sort takes no NaN, so those go last and are then left out.
  const sortable = hasNaN(scores)
    ? scores.map((score) => (Number.isNaN(score) ? Infinity : score))
    : scores;
  const order = orderByValue(sortable);
  const score = new Float64Array(scores.length);
  const cellOf = new Int32Array(scores.length).fill(-1);
  let length = 0;
  for (let rank = 0; rank < order.length; rank++) {
    const position = order[rank]!;
    const value = sortable[position]!;
    if (value === Infinity) break;
    if (length === 0 || value !== score[length - 1]) score[length++] = value;
    cellOf[position] = length - 1;
  }
  return { score: score.subarray(0, length), cellOf };
}

/** Several times as fast as `includes(NaN)`. */
export function hasNaN(values: Float64Array): boolean {
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) return true;
  return false;
}

/** @param outcomes The share of each observation's weight that is an event, from 0 to 1. */
export function tally(
  { score, cellOf }: ScoreOrder,
  outcomes: Float64Array,
  weights: Float64Array,
): Tally {
  const yes = new Float64Array(score.length);
  const no = new Float64Array(score.length);
  for (let position = 0; position < cellOf.length; position++) {
    const cell = cellOf[position]!;
    yes[cell]! += weights[position]! * outcomes[position]!;
    no[cell]! += weights[position]! * (1 - outcomes[position]!);
  }
  return { length: score.length, score, yes, no, cellOf };
}
