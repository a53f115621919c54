import type { Interval } from "./estimate.js";
import { beyondChance, chanceDistance, type Distance, nominalDistance } from "./kappa.js";
import { MeanSums } from "./mean.js";

/** The classes given to one unit by two raters or more. */
export interface RatedUnit {
  ratings: readonly number[];
  count: number;
  weight: number;
}

/** Krippendorff's alpha, which allows gaps. Null where only one class was ever given. */
export function krippendorffAlpha(
  units: readonly RatedUnit[],
  classes: number,
  ordered: boolean,
): Interval | null {
  const pooled = new Float64Array(classes);
  let ratingCount = 0;
  for (const { ratings, count, weight } of units) {
    for (const rating of ratings) pooled[rating]! += count * weight;
    ratingCount += count * ratings.length;
  }
  const distance = ordered ? rankDistance(pooled) : nominalDistance;
  const observed = new MeanSums();
  for (const { ratings, count, weight } of units) {
    observed.add(count, weight * ratings.length, meanPairDistance(ratings, distance), 1);
  }
  // Pairs are drawn without replacement from the pooled ratings.
  const chance = (chanceDistance(pooled, pooled, distance) * ratingCount) / (ratingCount - 1);
  return beyondChance(ordered ? observed.meanInterval(0, 1) : observed.rateInterval(), chance);
}

/** The mean distance between two different raters of one unit. */
export function meanPairDistance(ratings: readonly number[], distance: Distance): number {
  let sum = 0;
  for (let first = 1; first < ratings.length; first++) {
    for (let second = 0; second < first; second++)
      sum += distance(ratings[first]!, ratings[second]!);
  }
  return sum / ((ratings.length * (ratings.length - 1)) / 2);
}

/** The squared difference of pooled mid-ranks. */
function rankDistance(pooled: Float64Array): Distance {
  let below = 0;
  const ranks = pooled.map((weight) => (below += weight) - weight / 2);
  return (a, b) => ((ranks[a]! - ranks[b]!) / below) ** 2;
}
