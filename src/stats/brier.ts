import { type Clusters, clusteredVariance, weightedMean } from "./clusters.js";
import { type Interval, interval, mapInterval, Z95 } from "./estimate.js";
import type { Forecasts } from "./forecasts.js";
import { isotonicFit } from "./isotonic.js";
import { meanSums } from "./mean.js";

/** The mean squared distance from a probability to outcomes of 0 and 1, `outcome` of them 1. */
export function squaredError(probability: number, outcome: number): number {
  return outcome * (1 - probability) ** 2 + (1 - outcome) * probability ** 2;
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
    const fitted = isotonicFit(tally.yes, tally.no);
    const rate = weightedMean(this.clusters, outcome);
    for (let at = 0; at < outcome.length; at++) {
      this.stated[at]! += squaredError(probability[at]!, outcome[at]!);
      this.repaired[at]! += squaredError(fitted[tally.cellOf[at]!]!, outcome[at]!);
      this.baseRate[at]! += squaredError(rate, outcome[at]!);
    }
    // Each fitted level gains at most about one outcome's variance.
    const levels = fitted.reduce((sum, level, cell) => sum + Number(level !== fitted[cell - 1]), 0);
    this.overfit += (levels * rate * (1 - rate)) / this.clusters.effectiveSize;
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
  const margin = (influence: Float64Array) =>
    Z95 * Math.sqrt(clusteredVariance(clusters, influence) + unseen ** 2);

  const gainOver = (reference: Float64Array): Interval => {
    const gains = reference.map((loss, at) => loss - repaired[at]!);
    const value = Math.max(0, weightedMean(clusters, gains));
    const noise = margin(gains.map((gain) => gain - value));
    return interval(value, value - overfit - noise, value + noise, 0, worst);
  };

  const brier = meanSums(clusters, stated).meanInterval(0, worst);
  const uncertainty = meanSums(clusters, baseRate).meanInterval(0, worst);
  const skill = (): Interval => {
    const ratio = brier.value / uncertainty.value;
    const noise =
      margin(stated.map((loss, at) => loss - ratio * baseRate[at]!)) / uncertainty.value;
    return mapInterval(interval(ratio, ratio - noise, ratio + noise, 0, Infinity), (x) => 1 - x);
  };
  return {
    brier,
    miscalibration: gainOver(stated),
    discrimination: gainOver(baseRate),
    uncertainty,
    skill: uncertainty.value > 1e-12 ? skill() : null,
  };
}
