const MOST_STEPS = 60;
const SETTLED = 1e-7;
const RUNAWAY = 1e4;

/** Rows of predictors, with the weight of events and non-events on each. */
export interface LogisticData {
  /** One array per predictor. An intercept is a predictor of ones. */
  predictors: readonly Float64Array[];
  yes: ArrayLike<number>;
  no: ArrayLike<number>;
}

export interface LogisticFit {
  coefficients: number[];
  /** The inverse of the information matrix. */
  covariance: number[][];
}

/**
 * Unpenalised logistic regression by Newton's method. Null where no finite fit exists: one
 * outcome, perfect separation, or predictors that repeat each other.
 */
export function fitLogistic(data: LogisticData): LogisticFit | null {
  // From 0 the likelihood is at its most curved, so no step overshoots far.
  let coefficients = data.predictors.map(() => 0);
  for (let step = 0; step < MOST_STEPS; step++) {
    const { gradient, information } = derivatives(data, coefficients);
    const covariance = invert(information);
    if (covariance === null) return null;
    const move = covariance.map((row) => row.reduce((sum, x, at) => sum + x * gradient[at]!, 0));
    coefficients = coefficients.map((value, at) => value + move[at]!);
    if (!coefficients.every((value) => Math.abs(value) < RUNAWAY)) return null;
    if (move.every((value) => Math.abs(value) < SETTLED)) return { coefficients, covariance };
  }
  return null;
}

function derivatives({ predictors, yes, no }: LogisticData, coefficients: readonly number[]) {
  const { length } = yes;
  const excess = new Float64Array(length);
  const curvature = new Float64Array(length);
  for (const [index, predictor] of predictors.entries()) {
    const coefficient = coefficients[index]!;
    for (let row = 0; row < length; row++) excess[row]! += coefficient * predictor[row]!;
  }
  for (let row = 0; row < length; row++) {
    // Both chances from the odds, as 1 − p would round to 0 and make a runaway fit look settled.
    const odds = Math.exp(Math.min(700, excess[row]!));
    const against = 1 / (1 + odds);
    excess[row] = yes[row]! * against - no[row]! * odds * against;
    curvature[row] = (yes[row]! + no[row]!) * odds * against * against;
  }
  return {
    gradient: predictors.map((predictor) => sumOfProducts(excess, predictor)),
    information: predictors.map((a) => predictors.map((b) => sumOfProducts(curvature, a, b))),
  };
}

function sumOfProducts(a: Float64Array, b: Float64Array, c?: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < a.length; row++) sum += a[row]! * b[row]! * (c ? c[row]! : 1);
  return sum;
}

/** Gauss-Jordan for a small positive definite matrix; null if it is as good as singular. */
function invert(matrix: readonly number[][]): number[][] | null {
  const size = matrix.length;
  const rows = matrix.map((row, index) => [...row, ...row.map((_, at) => Number(at === index))]);
  for (let pivot = 0; pivot < size; pivot++) {
    const scale = rows[pivot]![pivot]!;
    if (!(scale > 1e-10 * matrix[pivot]![pivot]!)) return null;
    const unit = rows[pivot]!.map((value) => value / scale);
    for (const [index, row] of rows.entries()) {
      rows[index] =
        index === pivot ? unit : row.map((value, at) => value - row[pivot]! * unit[at]!);
    }
  }
  return rows.map((row) => row.slice(size));
}
