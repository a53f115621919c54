import { type Curve, clippedLog, type Method, plattInput } from "../../model/curve.js";
import { isotonicFit } from "../../stats/isotonic.js";
import { fitPlatt } from "../../stats/platt.js";
import type { Tally } from "../../stats/tally.js";
import { fitTemperature } from "../../stats/temperature.js";

export type Cells = Pick<Tally, "score" | "yes" | "no">;

/** @param clip Null for raw scores, which only `platt` and `isotonic` take. */
export function fitCurve(method: Method, { score, yes, no }: Cells, clip: number | null): Curve {
  if (method === "none") return { method };
  if (method === "isotonic") return { method, ...isotonicPoints({ score, yes, no }) };
  if (method === "platt" || clip === null) {
    const { slopes, intercept } = fitPlatt(
      [score.map((value) => plattInput(value, clip))],
      yes,
      no,
    );
    return { method: "platt", clip, slope: slopes[0]!, intercept };
  }
  const yesLog = score.map((probability) => clippedLog(probability, clip));
  const noLog = score.map((probability) => clippedLog(1 - probability, clip));
  if (method === "beta") {
    const { slopes, intercept } = fitPlatt([yesLog, noLog.map((log) => -log)], yes, no);
    return { method, clip, lowSlope: slopes[0]!, highSlope: slopes[1]!, intercept };
  }
  const mass = yes.map((weight, cell) => weight + no[cell]!);
  const logs = new Float64Array(2 * score.length).map(
    (_, at) => (at % 2 ? yesLog : noLog)[at >> 1]!,
  );
  const observedLog = mass.map((weight, cell) =>
    weight === 0 ? 0 : (yes[cell]! * yesLog[cell]! + no[cell]! * noLog[cell]!) / weight,
  );
  return { method, clip, temperature: fitTemperature({ logs, classes: 2, mass, observedLog }) };
}

/** The two ends of each level stretch of the fit, which scikit-learn also interpolates between. */
function isotonicPoints({ score, yes, no }: Cells): { from: number[]; to: number[] } {
  const occupied = (_: number, cell: number) => yes[cell]! + no[cell]! > 0;
  const fitted = isotonicFit(yes.filter(occupied), no.filter(occupied));
  const isEnd = (_: number, at: number) =>
    fitted[at] !== fitted[at - 1] || fitted[at] !== fitted[at + 1];
  return {
    from: Array.from(score.filter(occupied)).filter(isEnd),
    to: Array.from(fitted).filter(isEnd),
  };
}
