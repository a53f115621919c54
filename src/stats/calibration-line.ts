import { clusteredVariance, perObservation } from "./clusters.js";
import { type Interval, Z95 } from "./estimate.js";
import type { Forecasts } from "./forecasts.js";
import { fitLogistic } from "./logistic.js";
import { logit, sigmoid } from "./logit.js";

/**
 * How far from 0 and 1 to clip before taking logits. A rounded 1.00 stands for anything above
 * 0.995, and clipped finely it would outweigh every other score.
 */
function logitClip(probabilities: Float64Array): number {
  return probabilities.every((p) => p === Math.round(p * 1000) / 1000) ? 0.001 : 1e-6;
}

/**
 * Logistic regression of the outcome on the probability's logit. Right probabilities give slope 1
 * and intercept 0; a slope under 1 means that they are too extreme. Null if no finite fit exists.
 */
export function calibrationLine(
  forecasts: Forecasts,
  clip = logitClip(forecasts.tally.score),
): { intercept: Interval; slope: Interval } | null {
  const { clusters, tally, outcome } = forecasts.condensed();
  const logits = tally.score.map((probability) => logit(probability, clip));
  const ones = new Float64Array(tally.length).fill(1);
  const fit = fitLogistic({ predictors: [ones, logits], yes: tally.yes, no: tally.no });
  if (fit === null) return null;
  const [intercept, slope] = fit.coefficients as [number, number];
  const fitted = logits.map((x) => sigmoid(intercept + slope * x));

  const withInterval = (index: number): Interval => {
    const [byOne, byLogit] = fit.covariance[index] as [number, number];
    const influence = perObservation(clusters, (at) => {
      const cell = tally.cellOf[at]!;
      return (
        (byOne + byLogit * logits[cell]!) * (outcome[at]! - fitted[cell]!) * clusters.totalMass
      );
    });
    // The sandwich variance is too small on few items, and the model's own under weights.
    const modelVariance = (fit.covariance[index]![index]! * clusters.totalMass) / clusters.size;
    const margin = Z95 * Math.sqrt(Math.max(modelVariance, clusteredVariance(clusters, influence)));
    const value = fit.coefficients[index]!;
    return { value, low: value - margin, high: value + margin };
  };
  return { intercept: withInterval(0), slope: withInterval(1) };
}
