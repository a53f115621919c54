import gammaln from "@stdlib/math-base-special-gammaln";
import { assignBins, type Binning, binEdges } from "./bins.js";
import { clusteredVariance, perObservation } from "./clusters.js";
import { clamp, type Interval, interval, Z95 } from "./estimate.js";
import type { Forecasts } from "./forecasts.js";
import { type MeanSums, meanSumsByBin } from "./mean.js";
import { normalQuantile, normalTail } from "./normal.js";

/** An occupied bin. */
export interface Bin {
  from: number;
  to: number;
  /** The mean probability. */
  stated: number;
  outcomes: MeanSums;
  residuals: MeanSums;
  /** The variance of the summed residuals, were the probabilities right. */
  chanceVariance: number;
}

/** The mean of |Z| for a standard normal Z. */
export const MEAN_ABSOLUTE_NORMAL = Math.sqrt(2 / Math.PI);

export function reliabilityBins(given: Forecasts, binning: Binning): Bin[] {
  const edges = binEdges(given, binning);
  const forecasts = given.condensed(edges);
  const { clusters, probability, varianceLeft } = forecasts;
  const binOf = assignBins(probability, edges);
  const byBin = (values: Float64Array) => meanSumsByBin(clusters, values, binOf, edges.length);
  const outcomes = byBin(forecasts.outcome);
  const residuals = byBin(forecasts.residual);
  const spreads = byBin(
    perObservation(clusters, (at) => Math.sqrt(probability[at]! * (1 - probability[at]!))),
  );
  return edges
    .map((to, bin) => ({
      from: edges[bin - 1] ?? 0,
      to,
      stated: clamp(outcomes[bin]!.mean - residuals[bin]!.mean, 0, 1),
      outcomes: outcomes[bin]!,
      residuals: residuals[bin]!,
      chanceVariance: spreads[bin]!.totalSquares * varianceLeft,
    }))
    .filter((bin) => bin.outcomes.mass > 0);
}

/**
 * Expected calibration error: the mean distance between stated and observed over the bins, from 0
 * to 1. `floor` is its mean for right probabilities at these same values.
 */
export function expectedCalibrationError(
  forecasts: Forecasts,
  bins: readonly Bin[],
): Interval & { floor: number } {
  const { totalMass } = forecasts.clusters;
  const overBins = (part: (bin: Bin) => number) =>
    bins.reduce((sum, bin) => sum + part(bin), 0) / totalMass;
  const value = overBins((bin) => Math.abs(bin.residuals.total));
  const { low, high } = absoluteErrorInterval(
    forecasts.condensed(),
    value,
    overBins(noiseInflation),
  );
  return { value, low, high, floor: overBins(chanceGap) };
}

/**
 * The interval for a sum of absolute gaps. Noise only ever inflates such a sum, so the lower end
 * also gives up that inflation. The upper end allows for one miss that the sample has not met.
 */
export function absoluteErrorInterval(
  { clusters, residual }: Forecasts,
  value: number,
  inflation: number,
): Interval {
  // Absolute residuals bound the variance whatever the signs of the gaps.
  const variance = clusteredVariance(
    clusters,
    perObservation(clusters, (at) => Math.abs(residual[at]!)),
  );
  const unseen = clusters.heaviest / clusters.totalMass;
  const margin = Z95 * Math.sqrt(variance + unseen ** 2);
  return interval(value, value - inflation - margin, value + unseen + margin);
}

/** How much noise adds to a bin's absolute gap, if the true gap is one deviation less than seen. */
function noiseInflation({ residuals, chanceVariance }: Bin): number {
  const deviation = Math.sqrt(Math.max(residuals.totalSquares, chanceVariance));
  if (deviation === 0) return 0;
  const gap = Math.max(0, Math.abs(residuals.total) / deviation - 1);
  return deviation * (MEAN_ABSOLUTE_NORMAL * Math.exp(-(gap ** 2) / 2) - 2 * gap * normalTail(gap));
}

const NORMAL_ENOUGH = 100;

/** A bin's mean absolute gap by chance: de Moivre's formula, for a binomial of the same shape. */
function chanceGap({ outcomes, stated, chanceVariance }: Bin): number {
  const trials = Math.max(1, Math.round(outcomes.mass ** 2 / outcomes.massSquares));
  const rare = Math.min(stated, 1 - stated);
  const variance = trials * rare * (1 - rare);
  if (variance <= 0) return 0;
  if (variance > NORMAL_ENOUGH) return MEAN_ABSOLUTE_NORMAL * Math.sqrt(chanceVariance);
  const above = Math.floor(trials * rare) + 1;
  const logChance =
    gammaln(trials + 1) -
    gammaln(above + 1) -
    gammaln(trials - above + 1) +
    above * Math.log(rare) +
    (trials - above + 1) * Math.log1p(-rare);
  return 2 * above * Math.exp(logChance) * Math.sqrt(chanceVariance / variance);
}

/** The largest gap of any occupied bin. Its interval holds for all bins at once (Bonferroni). */
export function maximumCalibrationError(bins: readonly Bin[]): Interval {
  const z = normalQuantile(1 - 0.025 / bins.length);
  let [value, low, high] = [0, 0, 0];
  for (const { stated, outcomes, residuals } of bins) {
    const observed = outcomes.rateInterval(z);
    value = Math.max(value, Math.abs(residuals.mean));
    low = Math.max(low, observed.low - stated, stated - observed.high);
    high = Math.max(high, observed.high - stated, stated - observed.low);
  }
  return interval(value, low, high);
}
