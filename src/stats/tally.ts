import { orderByValue } from "./order.js";

/**
 * The distinct scores in rising order, with the weight of events and of non-events at each. Bins,
 * the isotonic fit, AUROC and bands read tallies, so ties and weights are handled once.
 */
export interface Tally {
  length: number;
  score: Float64Array;
  yes: Float64Array;
  no: Float64Array;
  /** For each observation, its place in the tally. */
  cellOf: Uint32Array;
}

/**
 * @param outcomes The share of each observation's weight that is an event, from 0 to 1.
 * @param order The scores' positions in rising order, if already known.
 */
export function tally(
  scores: Float64Array,
  outcomes: ArrayLike<number>,
  weights: ArrayLike<number>,
  order = orderByValue(scores),
): Tally {
  const cellOf = new Uint32Array(scores.length);
  let length = 0;
  let previous = Number.NaN;
  for (let rank = 0; rank < order.length; rank++) {
    const position = order[rank]!;
    if (scores[position] !== previous) length++;
    previous = scores[position]!;
    cellOf[position] = length - 1;
  }
  const score = new Float64Array(length);
  const yes = new Float64Array(length);
  const no = new Float64Array(length);
  for (let position = 0; position < scores.length; position++) {
    const cell = cellOf[position]!;
    score[cell] = scores[position]!;
    yes[cell]! += weights[position]! * outcomes[position]!;
    no[cell]! += weights[position]! * (1 - outcomes[position]!);
  }
  return { length, score, yes, no, cellOf };
}
