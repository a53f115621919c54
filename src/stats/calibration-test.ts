import { perObservation } from "./clusters.js";
import { clamp } from "./estimate.js";
import type { Forecasts } from "./forecasts.js";
import { logit } from "./logit.js";
import { normalTail } from "./normal.js";

/** A rounded 1.00 may stand for 0.995, so one miss there is no proof of anything. */
export const ROUNDING = 0.005;

export interface CalibrationTest {
  pValue: number;
  /** In standard deviations. Positive where the event happens more often than stated. */
  shift: number;
  /** In standard deviations. Positive where the probabilities should be more extreme. */
  sharpness: number;
}

/**
 * Tests that the probabilities are right, against three ways of being wrong that share the risk:
 * all too high or low, too extreme or timid, and off over some range (Kuiper).
 */
export function testCalibration(given: Forecasts): CalibrationTest {
  const forecasts = given.condensed();
  const { clusters, probability } = forecasts;
  const shift = directedTest(forecasts, new Float64Array(probability.length).fill(1));
  const logits = perObservation(clusters, (at) => logit(probability[at]!, ROUNDING));
  const sharpness = directedTest(forecasts, logits);
  const range = brownianRangeTail((residualRange(forecasts) - shift.step / 2) / shift.deviation);
  return {
    pValue: Math.min(1, 3 * Math.min(shift.pValue, sharpness.pValue, range)),
    shift: shift.z,
    sharpness: sharpness.z,
  };
}

/**
 * Whether residuals lean along `direction`, two-sided. With 1 − 2p this is Spiegelhalter's test.
 * A unit's observations are taken to err together, which is the most that they can.
 */
export function directedTest(forecasts: Forecasts, direction: Float64Array, clip = ROUNDING) {
  const { clusters, probability, outcome, residual } = forecasts;
  const { start, count, weight, heaviest } = clusters;
  let [sum, variance, third, stepSum, surplus, averagedOut] = [0, 0, 0, 0, 0, 0];
  for (let unit = 0; unit < clusters.length; unit++) {
    const share = weight[unit]! / (start[unit + 1]! - start[unit]!);
    let [lean, spread, step, skew, split] = [0, 0, 0, 0, 0];
    for (let at = start[unit]!; at < start[unit + 1]!; at++) {
      const p = clamp(probability[at]!, clip, 1 - clip);
      const pull = share * direction[at]!;
      lean += pull * residual[at]!;
      spread += Math.abs(pull) * Math.sqrt(p * (1 - p));
      step += Math.abs(pull);
      skew += pull * (1 - 2 * p);
      split += Math.abs(pull) * Math.sqrt(Math.max(0, outcome[at]! * (1 - outcome[at]!)));
    }
    const unitVariance = count[unit]! * spread * spread;
    sum += count[unit]! * lean;
    variance += unitVariance;
    averagedOut += count[unit]! * split * split;
    third += unitVariance * skew;
    stepSum += unitVariance * step;
    // Units sampled more often than others may have been picked for being hard to call.
    surplus += (1 - weight[unit]! / heaviest) * (count[unit]! * lean * lean - unitVariance);
  }
  if (variance === 0) return { z: 0, pValue: 1, deviation: 0, step: 0 };
  // Extra witnesses may go to some probabilities only, and not to those that weigh most here.
  const left = Math.max(variance * forecasts.varianceLeft, variance - averagedOut);
  const deviation = Math.sqrt(left + Math.max(0, surplus));
  const step = stepSum / variance;
  const corrected = Math.max(0, Math.abs(sum) - step / 2) / deviation;
  const tail = skewedTail(corrected, (Math.sign(sum) * third) / variance / deviation);
  return { z: sum / deviation, pValue: Math.min(1, 2 * tail), deviation, step };
}

/** Rare misses make one tail heavy. Wilson and Hilferty's cube root allows for it. */
function skewedTail(z: number, skewness: number): number {
  if (skewness < 1e-6) return normalTail(z);
  const straightened = (6 / skewness) * (Math.cbrt(1 + (skewness * z) / 2) - 1) + skewness / 6;
  return normalTail(Math.min(z, straightened));
}

/** The range of the running sum of residuals, from 0, taking tied probabilities as one step. */
export function residualRange({ tally: { score, yes, no, length } }: Forecasts): number {
  let [sum, lowest, highest] = [0, 0, 0];
  for (let cell = 0; cell < length; cell++) {
    sum += yes[cell]! * (1 - score[cell]!) - no[cell]! * score[cell]!;
    lowest = Math.min(lowest, sum);
    highest = Math.max(highest, sum);
  }
  return highest - lowest;
}

/** The chance that a Brownian motion's range exceeds `x` (Feller, 1951). */
export function brownianRangeTail(x: number): number {
  if (x < 0.3) return 1;
  let tail = 0;
  for (let term = 1; term * x < 40; term++) {
    tail += (term % 2 === 1 ? 8 : -8) * term * normalTail(term * x);
  }
  return clamp(tail, 0, 1);
}
