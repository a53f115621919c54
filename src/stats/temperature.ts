/** Temperatures run from 0.05 to 1,000; the search is over their inverse. */
const [FLATTEST, SHARPEST] = [0.001, 20];
const SETTLED = 1e-4;
const MOST_STEPS = 100;

/** Stated distributions and what happened, as much as a temperature's log loss depends on. */
interface TemperatureData {
  /** The log of each class's probability, `classes` to a row. */
  logs: Float64Array;
  classes: number;
  /** Each row's weight. Those at 0 are passed over. */
  mass: Float64Array;
  /** For each row, the log given to what happened: a mean, where witnesses differ. */
  observedLog: Float64Array;
}

/**
 * The temperature with the least log loss (Guo et al., 2017). Where no answer was ever wrong the
 * loss falls without end, so one more outcome is assumed, spread evenly over the classes.
 *
 * @param near A temperature to start from.
 */
export function fitTemperature(data: TemperatureData, near = 1): number {
  const inverse = minimise(data, 1 / near);
  if (inverse < SHARPEST / 2) return 1 / inverse;
  const { logs, classes, mass, observedLog } = data;
  const unseen = 1 / (1 + mass.reduce((sum, weight) => sum + weight, 0));
  const smoothed = observedLog.map((log, row) => {
    const total = logs.subarray(row * classes, (row + 1) * classes).reduce((a, b) => a + b, 0);
    return (1 - unseen) * log + (unseen * total) / classes;
  });
  return 1 / Math.max(1, minimise({ ...data, observedLog: smoothed }, 1));
}

/** The summed log loss at this temperature. */
export function temperatureLoss(data: TemperatureData, temperature: number): number {
  return lossAt(data, 1 / temperature).loss;
}

/** Newton's method inside a bracket, which the loss being convex makes safe. */
function minimise(data: TemperatureData, start: number): number {
  let [low, high, inverse] = [FLATTEST, SHARPEST, start];
  for (let step = 0; step < MOST_STEPS && high > low * (1 + SETTLED); step++) {
    const { slope, curvature } = lossAt(data, inverse);
    if (slope === 0 && curvature === 0 && step === 0) return 1;
    if (slope > 0) high = inverse;
    else low = inverse;
    const next = inverse - slope / curvature;
    if (slope !== 0 && Math.abs(next - inverse) < SETTLED * inverse) return next;
    if (slope === 0 && curvature > 1e-9) return inverse;
    inverse = next > low && next < high ? next : Math.sqrt(low * high);
  }
  return inverse;
}

function lossAt({ logs, classes, mass, observedLog }: TemperatureData, inverse: number) {
  let [loss, slope, curvature] = [0, 0, 0];
  for (let row = 0; row < mass.length; row++) {
    if (mass[row] === 0) continue;
    const first = row * classes;
    let top = logs[first]!;
    for (let at = first + 1; at < first + classes; at++) top = Math.max(top, logs[at]!);
    let total = 0;
    let gaps = 0;
    let squares = 0;
    for (let at = first; at < first + classes; at++) {
      const gap = logs[at]! - top;
      const odds = gap === 0 ? 1 : Math.exp(inverse * gap);
      total += odds;
      gaps += odds * gap;
      squares += odds * gap * gap;
    }
    const observedGap = observedLog[row]! - top;
    loss += mass[row]! * (Math.log(total) - inverse * observedGap);
    slope += mass[row]! * (gaps / total - observedGap);
    curvature += mass[row]! * (squares / total - (gaps / total) ** 2);
  }
  return { loss, slope, curvature };
}
