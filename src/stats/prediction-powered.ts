import { clamp } from "./estimate.js";

/** Units with a prediction, some of which also have an outcome. */
export interface Predicted {
  prediction: ArrayLike<number>;
  /** NaN where it is not known. */
  outcome: ArrayLike<number>;
  count: ArrayLike<number>;
  /** How many units a known one stands for. Null where the known are a simple random sample. */
  weight: ArrayLike<number> | null;
}

export interface PoweredMean {
  estimate: number;
  /** By the normal approximation, which is too small with few or identical outcomes. */
  variance: number;
  /** The outcome that the estimate expects of a prediction. */
  fitted(prediction: number): number;
}

/**
 * The mean outcome of all units by PPI++ (Angelopoulos, Duchi and Zrnic, 2023): the mean of the
 * known outcomes, corrected by how their predictions differ from all predictions.
 *
 * @param lambda How far to trust the predictions, from 0 to 1. By default, as far as helps most.
 */
export function predictionPoweredMean(data: Predicted, lambda?: number): PoweredMean {
  const { units, unknown, mass, centre, known, outcome, spread, covariance } = moments(data);
  const tuned = spread > 0 ? clamp(((covariance / spread) * unknown) / units, 0, 1) : 0;
  const slope = unknown > 0 ? ((lambda ?? tuned) * units) / unknown : 0;
  const fitted = (prediction: number) => outcome + slope * (prediction - known);
  // A simple random sample has a fixed size, so the known and the unknown vary about their own means.
  const knownCentre = data.weight === null ? known : centre;
  const unknownCentre = (centre * units - knownCentre * (units - unknown)) / unknown;
  let variance = 0;
  for (let unit = 0; unit < data.count.length; unit++) {
    const prediction = data.prediction[unit]!;
    const residual = data.outcome[unit]! - fitted(prediction);
    const influence = Number.isNaN(residual)
      ? (slope * (prediction - unknownCentre)) / units
      : (slope * (prediction - knownCentre)) / units +
        (residual * (data.weight?.[unit] ?? 1)) / mass;
    variance += data.count[unit]! * influence ** 2;
  }
  return { estimate: fitted(centre), variance, fitted };
}

function moments({ prediction, outcome, count, weight }: Predicted) {
  let [units, unknown, sum, squares, mass, knownSum, outcomes, products] = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let unit = 0; unit < count.length; unit++) {
    // Measuring from the first prediction makes the spread of equal ones exactly 0.
    const value = prediction[unit]! - prediction[0]!;
    units += count[unit]!;
    sum += count[unit]! * value;
    squares += count[unit]! * value * value;
    if (Number.isNaN(outcome[unit])) {
      unknown += count[unit]!;
      continue;
    }
    const standsFor = count[unit]! * (weight?.[unit] ?? 1);
    mass += standsFor;
    knownSum += standsFor * value;
    outcomes += standsFor * outcome[unit]!;
    products += standsFor * value * outcome[unit]!;
  }
  return {
    units,
    unknown,
    mass,
    centre: prediction[0]! + sum / units,
    known: prediction[0]! + knownSum / mass,
    outcome: outcomes / mass,
    spread: (squares - (sum * sum) / units) / (units - 1),
    covariance: (products - (knownSum * outcomes) / mass) / mass,
  };
}
