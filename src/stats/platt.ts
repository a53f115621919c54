import { fitLogistic } from "./logistic.js";
import { logit } from "./logit.js";

interface RisingFit {
  /** One for each predictor, none below 0. */
  slopes: number[];
  intercept: number;
}

/**
 * Platt scaling (1999): logistic regression on smoothed targets, as in scikit-learn, which keeps
 * the fit finite on labels that split perfectly. With ln p and −ln(1 − p) as predictors it is beta
 * calibration (Kull et al., 2017). A predictor whose slope would fall is left out, as they advise.
 */
export function fitPlatt(
  predictors: readonly Float64Array[],
  yes: Float64Array,
  no: Float64Array,
): RisingFit {
  const [events, others] = [sum(yes), sum(no)];
  const [high, low] = [(events + 1) / (events + 2), 1 / (others + 2)];
  const smoothYes = yes.map((weight, row) => weight * high + no[row]! * low);
  const smoothNo = yes.map((weight, row) => weight + no[row]! - smoothYes[row]!);
  const standard = predictors.map((values) => standardised(values, yes, no));
  const ones = new Float64Array(yes.length).fill(1);

  let used = standard.filter(({ spread }) => spread > 0);
  while (used.length > 0) {
    const columns = [...used.map(({ values }) => values), ones];
    const fit = fitLogistic({ predictors: columns, yes: smoothYes, no: smoothNo })?.coefficients;
    const falling = fit ? fit.slice(0, -1).findIndex((slope) => slope < 0) : 0;
    if (!fit || falling >= 0) {
      used = used.toSpliced(falling, 1);
      continue;
    }
    const slopes = standard.map((one) =>
      used.includes(one) ? fit[used.indexOf(one)]! / one.spread : 0,
    );
    const shift = standard.reduce((total, { centre }, at) => total + centre * slopes[at]!, 0);
    return { slopes, intercept: fit.at(-1)! - shift };
  }
  return { slopes: predictors.map(() => 0), intercept: logit(sum(smoothYes) / (events + others)) };
}

/** So that scores in millions, or in millionths, fit as well as any. */
function standardised(values: Float64Array, yes: Float64Array, no: Float64Array) {
  const mass = sum(yes) + sum(no);
  const mean = (term: (value: number) => number) =>
    values.reduce((total, value, row) => total + (yes[row]! + no[row]!) * term(value), 0) / mass;
  const centre = mean((value) => value);
  const deviation = Math.sqrt(mean((value) => (value - centre) ** 2));
  const spread = deviation > 1e-12 * Math.abs(centre) ? deviation : 0;
  return { centre, spread, values: values.map((value) => (value - centre) / spread) };
}

function sum(values: Float64Array): number {
  return values.reduce((total, value) => total + value, 0);
}
