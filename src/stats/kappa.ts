import { type Interval, interval } from "./estimate.js";

/** How far apart two classes are, from 0 (the same) to 1. */
export type Distance = (a: number, b: number) => number;

export const nominalDistance: Distance = (a, b) => Number(a !== b);

/** By position on the whole scale, whether or not every level was used. */
export function quadraticDistance(levels: number): Distance {
  return (a, b) => ((a - b) / (levels - 1)) ** 2;
}

/** The mean distance between independent draws from two distributions, given as weights. */
export function chanceDistance(a: Float64Array, b: Float64Array, distance: Distance): number {
  const total = (weights: Float64Array) => weights.reduce((sum, weight) => sum + weight, 0);
  let sum = 0;
  for (let first = 0; first < a.length; first++) {
    if (a[first] === 0) continue;
    for (let second = 0; second < b.length; second++) {
      sum += a[first]! * b[second]! * distance(first, second);
    }
  }
  return sum / total(a) / total(b);
}

/**
 * 1 minus observed over chance disagreement: Cohen's kappa, or Krippendorff's alpha. The interval
 * is that of the observed disagreement. Null where chance alone could not disagree.
 */
export function beyondChance(observed: Interval, chance: number): Interval | null {
  if (!(chance > 1e-12)) return null;
  const corrected = (disagreement: number) => 1 - disagreement / chance;
  return interval(corrected(observed.value), corrected(observed.high), corrected(observed.low), -1);
}
