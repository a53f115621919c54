import { type Scale, statesProbabilities } from "../../model/scale.js";
import { clamp } from "../../stats/estimate.js";
import type { Pool } from "../sampling/pool.js";
import { sumByScore } from "../sampling/score-order.js";

/** The distinct scores from `from` up to `to`, and how much likelier than average they are picked. */
export interface Stratum {
  from: number;
  to: number;
  items: number;
  boost: number;
}

/**
 * An end of the scale reaches as far as the grader's stated error stays within `statedError`, half
 * the usual target, and gets `budget` of the labels. A pass line takes more labels to certify.
 */
const LOW_END = { statedError: 0.1, budget: 0.2 };
const HIGH_END = { statedError: 0.025, budget: 0.68 };
/** Stated errors may be wrong, so an end holds at least this part of its side, and of all items. */
const LEAST_OF_SIDE = 0.45;
const LEAST_OF_ALL = 0.02;
/** No item is left with so small a chance that one label would sway every weighted figure. */
const LEAST_BOOST = 1 / 3;
const MOST_MIDDLE_BOOST = 1.5;

/** Low, middle and high scores. No label is read, so the rates cannot lean towards any. */
export function strataOf(pool: Pool, scale: Scale): Stratum[] {
  const counts = sumByScore(pool, () => 1);
  const { length } = counts;
  const itemsIn = (from: number, to: number) =>
    counts.subarray(from, to).reduce((a, b) => a + b, 0);
  const all = itemsIn(0, length);
  const position = positions(pool.score, scale);
  const trusted = statesProbabilities(scale);
  const low = scale.passing === null ? 0 : endLength(position, counts, all, trusted, LOW_END);
  const fromTop = position.map((value) => 1 - value).reverse();
  const high = endLength(fromTop, counts.toReversed(), all, trusted, HIGH_END);
  const cut = Math.max(low, length - high);
  const stratum = (from: number, to: number, budget: number, most = Infinity) => {
    const items = itemsIn(from, to);
    return { from, to, items, boost: clamp((budget * all) / items, LEAST_BOOST, most) };
  };
  return [
    stratum(0, low, LOW_END.budget),
    stratum(low, cut, 1 - LOW_END.budget - HIGH_END.budget, MOST_MIDDLE_BOOST),
    stratum(cut, length, HIGH_END.budget),
  ].filter(({ items }) => items > 0);
}

/** Scores from 0 to 1. */
function positions(scores: Float64Array, scale: Scale): Float64Array {
  if (scale.kind !== "rating") return scores;
  const [low, high] = [scores[0]!, scores.at(-1)!];
  return scores.map((score) => (high > low ? (score - low) / (high - low) : 0.5));
}

/** @param error Each score's distance from this end, rising: its stated chance of being wrong. */
function endLength(
  error: Float64Array,
  counts: Float64Array,
  all: number,
  trusted: boolean,
  { statedError }: typeof LOW_END,
): number {
  const side = counts.reduce((sum, count, cell) => (error[cell]! < 0.5 ? sum + count : sum), 0);
  const least = Math.max(LEAST_OF_SIDE * side, LEAST_OF_ALL * all);
  let [length, items, errors] = [0, 0, 0];
  for (; length < counts.length; length++) {
    errors += counts[length]! * error[length]!;
    const sure =
      trusted && error[length]! < 0.5 && errors <= statedError * (items + counts[length]!);
    if (items >= least && !sure) break;
    items += counts[length]!;
  }
  return length;
}
