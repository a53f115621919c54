import { type Clusters, perObservation, weightedMean } from "./clusters.js";
import { clamp, type Interval, interval, Z95 } from "./estimate.js";

/**
 * Pearson's correlation, with Fisher's interval. Null if either side never varies.
 *
 * @param ySpread Where each `y` is a mean over witnesses, their variance about it.
 */
export function correlation(
  clusters: Clusters,
  x: Float64Array,
  y: Float64Array,
  ySpread: Float64Array,
): Interval | null {
  const [xMean, yMean] = [weightedMean(clusters, x), weightedMean(clusters, y)];
  const meanOf = (term: (at: number) => number) =>
    weightedMean(clusters, perObservation(clusters, term));
  const xVariance = meanOf((at) => (x[at]! - xMean) ** 2);
  const yVariance = meanOf((at) => (y[at]! - yMean) ** 2 + ySpread[at]!);
  if (!(xVariance > 1e-20 && yVariance > 1e-20)) return null;
  const covariance = meanOf((at) => (x[at]! - xMean) * (y[at]! - yMean));
  const value = clamp(covariance / Math.sqrt(xVariance * yVariance), -1, 1);
  if (clusters.effectiveSize <= 3) return interval(value, -1, 1, -1);
  const centre = Math.atanh(clamp(value, -0.999, 0.999));
  const margin = Z95 / Math.sqrt(clusters.effectiveSize - 3);
  return interval(value, Math.tanh(centre - margin), Math.tanh(centre + margin), -1);
}
