import { clamp, type Interval, interval, Z95 } from "./estimate.js";
import type { MeanSums } from "./mean.js";

/** Second minus first, with an interval built from their own (Zou and Donner's MOVER, 2008). */
export function differenceOf(first: Interval, second: Interval, correlation = 0): Interval {
  const reach = (a: number, b: number) =>
    Math.sqrt(Math.max(0, a * a + b * b - 2 * correlation * a * b));
  const value = second.value - first.value;
  const low = value - reach(second.value - second.low, first.high - first.value);
  const high = value + reach(second.high - second.value, first.value - first.low);
  return interval(value, low, high, -1, 1);
}

/** A mean of values from 0 to 1, as the binomial rate that would be as precise. */
export interface Rate {
  rate: number;
  trials: number;
}

export function rateOf(sums: MeanSums): Rate {
  const { mean, variance } = sums.padded(0, 1);
  const trials = ((mean * (1 - mean)) / variance) * (sums.units / (sums.units + 2));
  return { rate: clamp(sums.mean, 0, 1), trials };
}

/** A rate that is known, not estimated. */
export function knownRate(rate: number): Rate {
  return { rate, trials: 1e10 };
}

/** The rate that has this Wilson interval. */
export function rateBehind({ value, low, high }: Interval): Rate {
  const end = value < 0.5 ? high : low;
  if (end === value) return knownRate(value);
  return { rate: value, trials: Math.max(1, (Z95 ** 2 * end * (1 - end)) / (end - value) ** 2) };
}

/** The size of one sample that would be as precise as the difference of these two. */
function informationOf(first: Rate, second: Rate): number {
  return 1 / (1 / first.trials + 1 / second.trials);
}

/**
 * How many standard deviations apart two independent rates are: the root of the likelihood ratio,
 * corrected for continuity. Unlike the usual z, it stays honest far in the tail for rare events.
 */
export function ratesApart(first: Rate, second: Rate): number {
  const gap = second.rate - first.rate;
  const corrected = Math.abs(gap) - 0.5 / informationOf(first, second);
  if (corrected <= 0) return 0;
  const secondShare = second.trials / (first.trials + second.trials);
  const pooled = first.rate + secondShare * gap;
  const step = Math.sign(gap) * corrected;
  const deviance =
    first.trials * divergence(pooled, -secondShare * step) +
    second.trials * divergence(pooled, (1 - secondShare) * step);
  return Math.sqrt(2 * Math.max(0, deviance));
}

/** Kullback-Leibler, of `rate + step` from `rate`. */
function divergence(rate: number, step: number): number {
  const term = (from: number, by: number) =>
    from > 0 && from + by > 0 ? (from + by) * Math.log1p(by / from) : 0;
  return term(rate, step) + term(1 - rate, -step);
}

/** The standard error of their difference, were the two rates equal. */
export function pooledError(first: Rate, second: Rate): number {
  const events = first.rate * first.trials + second.rate * second.trials;
  const pooled = (events + 1) / (first.trials + second.trials + 2);
  return Math.sqrt((pooled * (1 - pooled)) / informationOf(first, second));
}
