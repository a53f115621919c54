import { type Clusters, clusteredVariance, weightedMean } from "./clusters.js";
import { type Interval, interval, mapInterval, Z95 } from "./estimate.js";
import type { Forecasts } from "./forecasts.js";
import { isotonicFit } from "./isotonic.js";
import { meanSums } from "./mean.js";

/** The mean squared distance from a probability to outcomes of 0 and 1, `outcome` of them 1. */
export function squaredError(probability: number, outcome: number): number {
  const miss = 1 - probability;
  return outcome * miss * miss + (1 - outcome) * probability * probability;
}

/** Each observation's squared error, summed over the events that were added. */
export class BrierLosses {
  /** Of the probabilities as stated, after their isotonic repair, and of the base rate. */
  readonly stated: Float64Array;
  readonly repaired: Float64Array;
  readonly baseRate: Float64Array;
  /** How much the repair gains by fitting noise. */
  overfit = 0;
  /** The largest loss possible. */
  worst = 0;

  constructor(readonly clusters: Clusters) {
    this.stated = new Float64Array(clusters.mass.length);
    this.repaired = new Float64Array(clusters.mass.length);
    this.baseRate = new Float64Array(clusters.mass.length);
  }

  /** Adds one event: the only one for a score from 0 to 1, or each class in turn for 0 to 2. */
  add({ probability, outcome, tally }: Forecasts): this {
    const { stated, repaired, baseRate, clusters } = this;
    const fitted = isotonicFit(tally.yes, tally.no);
    const rate = weightedMean(clusters, outcome);
    for (let at = 0; at < outcome.length; at++) {
      stated[at]! += squaredError(probability[at]!, outcome[at]!);
      repaired[at]! += squaredError(fitted[tally.cellOf[at]!]!, outcome[at]!);
      baseRate[at]! += squaredError(rate, outcome[at]!);
    }
    // Each fitted level gains at most about one outcome's variance.
    let levels = 1;
    for (let cell = 1; cell < fitted.length; cell++)
      if (fitted[cell] !== fitted[cell - 1]) levels++;
    this.overfit += (levels * rate * (1 - rate)) / clusters.effectiveSize;
    this.worst = Math.min(2, this.worst + 1);
    return this;
  }
}

export interface BrierParts {
  brier: Interval;
  miscalibration: Interval;
  discrimination: Interval;
  uncertainty: Interval;
  /** Null where the outcome never varies. */
  skill: Interval | null;
}

/**
 * The Brier score and its CORP parts (Dimitriadis, Gneiting and Jordan, 2021):
 * Brier = miscalibration − discrimination + uncertainty.
 */
export function brierParts(losses: BrierLosses): BrierParts {
  const { clusters, stated, repaired, baseRate, overfit, worst } = losses;
  const unseen = (worst * clusters.heaviest) / clusters.totalMass;
  const influence = new Float64Array(stated.length);
  /** The margin of the mean of `a` − `times` × `b`, given that mean. */
  const margin = (a: Float64Array, b: Float64Array, times: number, mean: number) => {
    for (let at = 0; at < a.length; at++) influence[at] = a[at]! - times * b[at]! - mean;
    return Z95 * Math.sqrt(clusteredVariance(clusters, influence) + unseen ** 2);
  };

  const brier = meanSums(clusters, stated).meanInterval(0, worst);
  const uncertainty = meanSums(clusters, baseRate).meanInterval(0, worst);
  const best = weightedMean(clusters, repaired);
  const gainOver = (reference: Float64Array, mean: number): Interval => {
    const value = Math.max(0, mean - best);
    const noise = margin(reference, repaired, 1, value);
    return interval(value, value - overfit - noise, value + noise, 0, worst);
  };
  const skill = (): Interval => {
    const ratio = brier.value / uncertainty.value;
    const noise = margin(stated, baseRate, ratio, 0) / uncertainty.value;
    return mapInterval(interval(ratio, ratio - noise, ratio + noise, 0, Infinity), (x) => 1 - x);
  };
  return {
    brier,
    miscalibration: gainOver(stated, brier.value),
    discrimination: gainOver(baseRate, uncertainty.value),
    uncertainty,
    skill: uncertainty.value > 1e-12 ? skill() : null,
  };
}
