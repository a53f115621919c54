import betaQuantile from "@stdlib/stats-base-dists-beta-quantile";
import cdf from "@stdlib/stats-base-dists-binomial-cdf";
import { type Interval, interval, Z95 } from "./estimate.js";

/** The chance of at most `events` in `trials`. */
export function binomialCdf(events: number, trials: number, rate: number): number {
  return cdf(events, trials, rate);
}

/** The exact (Clopper-Pearson) upper bound on a rate, wrong with chance at most `risk`. */
export function upperBound(events: number, trials: number, risk: number): number {
  return events >= trials ? 1 : betaQuantile(1 - risk, events + 1, trials - events);
}

/** The exact lower bound likewise. */
export function lowerBound(events: number, trials: number, risk: number): number {
  return events <= 0 ? 0 : betaQuantile(risk, events, trials - events + 1);
}

/** Wilson's score interval for a rate seen on `trials` items, which may be an effective number. */
export function wilson(rate: number, trials: number, z = Z95): Interval {
  const pull = (z * z) / trials;
  const centre = (rate + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * (Math.max(0, rate * (1 - rate)) + pull / 4)) / (1 + pull);
  return interval(rate, centre - margin, centre + margin);
}
