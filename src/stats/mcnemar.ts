import { binomialCdf } from "./binomial.js";
import { type Sample, takesPart } from "./sample.js";

/** McNemar's exact two-sided p-value, from the pairs that differ each way. */
export function mcnemar(oneWay: number, otherWay: number): number {
  if (oneWay + otherWay === 0) return 1;
  return Math.min(1, 2 * binomialCdf(Math.min(oneWay, otherWay), oneWay + otherWay, 0.5));
}

/**
 * The same for paired differences of any size and weight. They are counted in the unit that gives
 * their sum its true variance, were each as likely to have had the other sign.
 */
export function weightedMcnemar(differences: Sample): number {
  const { count, weight, value } = differences;
  let [up, down, squares] = [0, 0, 0];
  for (let unit = 0; unit < value.length; unit++) {
    if (!takesPart(differences, unit)) continue;
    const step = weight[unit]! * value[unit]!;
    if (step > 0) up += count[unit]! * step;
    else down -= count[unit]! * step;
    squares += count[unit]! * step * step;
  }
  if (squares === 0) return 1;
  const size = squares / (up + down);
  return mcnemar(Math.round(up / size), Math.round(down / size));
}
