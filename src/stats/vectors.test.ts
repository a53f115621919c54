import { describe, expect, test } from "vitest";
import { forecastsOf } from "../testing/forecasts.js";
import { expectClose, loadVector } from "../testing/vectors.js";
import { auroc } from "./auroc.js";
import { binEdges } from "./bins.js";
import { BrierLosses, brierParts } from "./brier.js";
import { calibrationLine } from "./calibration-line.js";
import { directedTest, brownianRangeTail, residualRange } from "./calibration-test.js";
import { expectedCalibrationError, maximumCalibrationError, reliabilityBins } from "./ece.js";
import { isotonicFit } from "./isotonic.js";
import { krippendorffAlpha } from "./krippendorff.js";
import { smoothCalibrationError } from "./smooth-ece.js";

const binaryVectors = [
  "bin-edges",
  "calibrated",
  "imbalanced",
  "one-class",
  "overconfident",
  "single-row",
  "ties",
  "weighted",
  "zero-one",
];

describe.each(binaryVectors)("binary-%s", (name) => {
  const { input, expected } = loadVector(`binary-${name}`);
  const forecasts = forecastsOf(input.p, input.y, input.weight);
  const { tally, clusters } = forecasts;
  const matches = (key, actual) =>
    expectClose(actual ?? null, expected[key].value, expected[key].tolerance, key);

  test.each([
    ["width10.rightClosed", 10, "equal-width"],
    ["width15.rightClosed", 15, "equal-width"],
    ["mass10", 10, "equal-mass"],
    ["mass15", 15, "equal-mass"],
  ])("ECE and MCE, %s", (key, count, binning) => {
    const bins = reliabilityBins(forecasts, { bins: count, binning });
    matches(`ece.${key}`, expectedCalibrationError(forecasts, bins).value);
    matches(`mce.${key}`, maximumCalibrationError(bins).value);
  });

  test("reliability table", () => {
    matches("massEdges10", binEdges(forecasts, { bins: 10, binning: "equal-mass" }));
    const bins = reliabilityBins(forecasts, { bins: 10, binning: "equal-width" });
    matches("curve.uniform10", {
      observedRate: bins.map((bin) => bin.outcomes.mean),
      meanProbability: bins.map((bin) => bin.stated),
    });
  });

  test("Brier, its parts and the isotonic fit", () => {
    const parts = brierParts(new BrierLosses(clusters).add(forecasts));
    matches("brier", parts.brier.value);
    const { miscalibration: mcb, discrimination: dsc, uncertainty: unc } = parts;
    expect(mcb.value - dsc.value + unc.value).toBeCloseTo(parts.brier.value, 12);
    if (expected.corp?.value) matches("corp", { mcb: mcb.value, dsc: dsc.value, unc: unc.value });
    const fitted = isotonicFit(tally.yes, tally.no);
    matches(
      "isotonicFitted",
      Array.from(tally.cellOf, (cell) => fitted[cell]),
    );
  });

  test("AUROC", () => matches("auroc", auroc(clusters, tally, forecasts.outcome)?.value));

  test("smooth ECE", () => matches("smece.exact", smoothCalibrationError(forecasts).value));

  test("slope and intercept", () => {
    const line = calibrationLine(forecasts, 1e-6);
    if (!expected.calibrationLine) expect(line).toBeNull();
    else matches("calibrationLine", { slope: line.slope.value, intercept: line.intercept.value });
  });

  test.skipIf(input.weight)("Spiegelhalter's and Kuiper's statistics", () => {
    const direction = forecasts.probability.map((p) => 1 - 2 * p);
    matches("spiegelhalterZ", directedTest(forecasts, direction, 0).z);
    const ones = direction.map(() => 1);
    const statistic = residualRange(forecasts) / directedTest(forecasts, ones, 0).deviation;
    matches("kuiper.grouped", { statistic, pValue: brownianRangeTail(statistic) });
  });
});

test.each(["nominal", "ordinal"])("Krippendorff's alpha, %s, with gaps", (level) => {
  const { input, expected } = loadVector("multi-rater-gaps");
  const units = input.ratings
    .map((row) => ({
      ratings: row.filter((x) => x !== null).map((x) => x - 1),
      count: 1,
      weight: 1,
    }))
    .filter(({ ratings }) => ratings.length > 1);
  expect(krippendorffAlpha(units, 5, level === "ordinal").value).toBeCloseTo(
    expected[`krippendorffAlpha.${level}`].value,
    10,
  );
});
