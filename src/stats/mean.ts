import { wilson } from "./binomial.js";
import type { Clusters } from "./clusters.js";
import { clamp, type Interval, interval, Z95 } from "./estimate.js";

/** What a weighted mean and its variance need, summed over units. */
export class MeanSums {
  /** The weighted sum of the values. */
  total = 0;
  /** The weight that it is a mean over. */
  mass = 0;
  /** Units that took part at all, and the same counting each by the part that did. */
  units = 0;
  parts = 0;
  heaviest = 0;
  totalSquares = 0;
  massSquares = 0;
  products = 0;

  /** Adds `count` units that each bring `total` over a `part` of themselves. */
  add(count: number, weight: number, total: number, part: number): void {
    const mass = count * weight;
    this.total += mass * total;
    this.mass += mass * part;
    this.units += count;
    this.parts += count * part;
    this.totalSquares += mass * weight * total * total;
    this.massSquares += mass * weight * part * part;
    this.products += mass * weight * total * part;
    if (weight > this.heaviest) this.heaviest = weight;
  }

  get mean(): number {
    return this.total / this.mass;
  }

  /**
   * The mean and its variance with two pseudo-units added, one at each end of the range and both
   * at the largest weight. They stand for the rare values that a small sample has not met: with 3%
   * bad items and 50 labels, an interval without them covers about 70% of the time.
   */
  padded(min: number, max: number): { mean: number; variance: number } {
    const mass = this.mass + 2 * this.heaviest;
    const mean = (this.total + this.heaviest * (min + max)) / mass;
    const seen = this.totalSquares - 2 * mean * this.products + mean * mean * this.massSquares;
    const added = this.heaviest ** 2 * ((min - mean) ** 2 + (max - mean) ** 2);
    return { mean, variance: (Math.max(0, seen) + added) / mass ** 2 };
  }

  /** For values that lie from `min` to `max`, such as losses. */
  meanInterval(min: number, max: number, z = Z95): Interval {
    const { mean, variance } = this.padded(min, max);
    const margin = z * Math.sqrt(variance);
    return interval(this.mean, mean - margin, mean + margin, min, max);
  }

  /** For shares. With equal weights and one observation per unit, this is Wilson's interval. */
  rateInterval(z = Z95): Interval {
    const { mean, variance } = this.padded(0, 1);
    const trials = Math.min(this.units, (mean * (1 - mean)) / variance);
    return wilson(clamp(this.mean, 0, 1), trials, z);
  }
}

/** @param among The part of each observation that the mean is over; all of it by default. */
export function meanSums(
  clusters: Clusters,
  values: ArrayLike<number>,
  among?: ArrayLike<number>,
): MeanSums {
  const { start, count, weight } = clusters;
  const sums = new MeanSums();
  for (let unit = 0; unit < clusters.length; unit++) {
    const observations = start[unit + 1]! - start[unit]!;
    let total = 0;
    let part = 0;
    for (let at = start[unit]!; at < start[unit + 1]!; at++) {
      const share = among ? among[at]! : 1;
      total += share * values[at]!;
      part += share;
    }
    if (part > 0) sums.add(count[unit]!, weight[unit]!, total / observations, part / observations);
  }
  return sums;
}

/** The sums for each of `bins` bins, given every observation's bin. */
export function meanSumsByBin(
  clusters: Clusters,
  values: ArrayLike<number>,
  binOf: ArrayLike<number>,
  bins: number,
): MeanSums[] {
  const { start, count, weight } = clusters;
  const sums = Array.from({ length: bins }, () => new MeanSums());
  const totals = new Float64Array(bins);
  const parts = new Float64Array(bins);
  for (let unit = 0; unit < clusters.length; unit++) {
    const first = start[unit]!;
    const end = start[unit + 1]!;
    for (let at = first; at < end; at++) {
      totals[binOf[at]!]! += values[at]!;
      parts[binOf[at]!]!++;
    }
    for (let at = first; at < end; at++) {
      const bin = binOf[at]!;
      if (parts[bin] === 0) continue;
      const observations = end - first;
      sums[bin]!.add(
        count[unit]!,
        weight[unit]!,
        totals[bin]! / observations,
        parts[bin]! / observations,
      );
      totals[bin] = parts[bin] = 0;
    }
  }
  return sums;
}
