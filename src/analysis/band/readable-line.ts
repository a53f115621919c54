import { type Scale, statesProbabilities } from "../../model/scale.js";
import type { Ladder } from "./ladder.js";

const MOST_DIGITS = 17;

/**
 * The function that turns a step into a line: the shortest number that takes exactly the same items.
 * It stays near the last score taken, since nothing is known about a gap without items.
 */
export function lineFinder(scale: Scale, scores: Float64Array) {
  const leeway = leewayOf(scale, scores);
  return (ladder: Ladder, step: number): number => {
    const cell = ladder.cell(step);
    const last = scores[cell]!;
    if (ladder.side === "pass") {
      return shortest(Math.max(scores[cell - 1] ?? -Infinity, last - leeway), last, "high");
    }
    return shortest(last, Math.min(scores[cell + 1] ?? Infinity, last + leeway), "low");
  };
}

function leewayOf(scale: Scale, scores: Float64Array): number {
  if (statesProbabilities(scale) || scale.rankedByConfidence) return 0.01;
  if (scores.every(Number.isInteger)) return 1;
  return (scores.at(-1)! - scores[0]!) / 100 || 0.01;
}

/** The number with the fewest decimals above `low` and up to `high`, nearest the given end. */
function shortest(low: number, high: number, end: "low" | "high"): number {
  const size = Math.max(Math.abs(low), Math.abs(high));
  const first = Math.min(0, Math.floor(Math.log10(size)));
  for (let exponent = first; exponent > first - MOST_DIGITS; exponent--) {
    const near = Math.round((end === "low" ? low : high) / 10 ** exponent);
    const digits = end === "low" ? [near, near + 1] : [near, near - 1];
    // Parsing gives the very number that the same digits give in a file; a product need not.
    const found = digits
      .map((whole) => Number(`${whole}e${exponent}`))
      .find((line) => line > low + (high - low) * 1e-9 && line <= high);
    if (found !== undefined) return found;
  }
  return high;
}
