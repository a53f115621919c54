import cdf from "@stdlib/stats-base-dists-normal-cdf";
import quantile from "@stdlib/stats-base-dists-normal-quantile";

/** The chance that a standard normal draw exceeds `z`. */
export function normalTail(z: number): number {
  return cdf(-z, 0, 1);
}

export function normalQuantile(probability: number): number {
  return quantile(probability, 0, 1);
}
