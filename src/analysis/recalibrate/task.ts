import type { Curve, Method } from "../../model/curve.js";
import type { Subject } from "../../model/map.js";
import type { Forecasts } from "../../stats/forecasts.js";

/** What is to be recalibrated, for the choice of method to work on without knowing its kind. */
export interface Task {
  of: Subject;
  /** Simplest first. A rating is no probability, so it cannot be left alone. */
  methods: readonly Method[];
  /** The weight in each fold, on a scale where one independent label weighs 1. */
  foldMass: number[];
  /** No log loss is above this. */
  worstLoss: number;
  /** The largest Brier score on the scale that `report` uses for this kind. */
  worstBrier: number;
  fit(method: Method, folds: readonly number[]): Curve;
  /** The summed log loss on one fold. */
  loss(curve: Curve, fold: number): number;
  /** Every observation, as recalibrated by the curve for its part. */
  predict(curves: readonly Curve[]): Predictions;
}

export interface Predictions {
  forecasts: Forecasts;
  logLoss: Float64Array;
  brier: Float64Array;
}

const [FINEST_CLIP, COARSEST_CLIP] = [6, 3];

/**
 * A tenth of the scores' last place: 0.001 for two decimals, where half of all scores can be
 * exactly 0 or 1, and down to 0.000001 for scores that reach further into the tails.
 */
export function clipFor(probabilities: Float64Array): number {
  let nearest = 1;
  for (const probability of probabilities) {
    const distance = Math.min(probability, 1 - probability);
    if (distance > 0 && distance < nearest) nearest = distance;
  }
  // The slack is for 0.01 in a distribution that was scaled down to sum to 1.
  const places = Math.ceil(-Math.log10(nearest * 1.3)) + 1;
  return Number(`1e-${Math.min(FINEST_CLIP, Math.max(COARSEST_CLIP, places))}`);
}
