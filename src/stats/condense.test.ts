import { expect, test } from "vitest";
import { forecastsOf } from "../testing/forecasts.js";
import { expectClose } from "../testing/vectors.js";
import { calibrationLine } from "./calibration-line.js";
import { testCalibration } from "./calibration-test.js";
import { expectedCalibrationError, reliabilityBins } from "./ece.js";
import { sigmoid } from "./logit.js";
import { drawNormal, seededRandom } from "./random.js";
import { smoothCalibrationError } from "./smooth-ece.js";

function draw(state) {
  const random = seededRandom(5);
  const logits = Array.from({ length: 20_000 }, () => 2 * drawNormal(random));
  const y = logits.map((x) => Number(random() < sigmoid(x)));
  const p = logits.map((x) => state(sigmoid(1.1 * x)));
  const whole = forecastsOf(p, y);
  whole.condensed = () => whole;
  return { merged: forecastsOf(p, y), whole };
}

const eceOf = (forecasts, binning) =>
  expectedCalibrationError(forecasts, reliabilityBins(forecasts, binning));

const figures = (forecasts) => ({
  ece: eceOf(forecasts, { bins: 10, binning: "equal-width" }),
  smooth: smoothCalibrationError(forecasts),
  line: calibrationLine(forecasts),
  test: testCalibration(forecasts),
});

test("two-decimal probabilities condense without loss", () => {
  const { merged, whole } = draw((p) => Math.round(p * 100) / 100);
  expect(merged.condensed().probability.length).toBeLessThanOrEqual(202);
  expectClose(figures(merged), figures(whole), 1e-9);
});

test("full floats keep ECE exactly, and the rest far inside their noise", () => {
  const { merged, whole } = draw((p) => p);
  expect(merged.condensed().probability.length).toBeLessThan(whole.probability.length / 4);
  for (const binning of ["equal-width", "equal-mass"]) {
    const ece = (forecasts) => eceOf(forecasts, { bins: 7, binning }).value;
    expect(ece(merged)).toBeCloseTo(ece(whole), 12);
  }
  const { test: mergedTest, ...mergedFigures } = figures(merged);
  const { test: wholeTest, ...wholeFigures } = figures(whole);
  expectClose(mergedFigures, wholeFigures, 1e-4);
  expectClose(mergedTest, wholeTest, 1e-2);
});
