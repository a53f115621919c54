import { expect, test } from "vitest";
import { forecastsOf } from "../testing/forecasts.js";
import { expectedCalibrationError, reliabilityBins } from "./ece.js";
import { smoothCalibrationError } from "./smooth-ece.js";

const tenBins = { bins: 10, binning: "equal-width" };

function ece(p, y, counts) {
  const forecasts = forecastsOf(p, y, counts);
  return expectedCalibrationError(forecasts, reliabilityBins(forecasts, tenBins));
}

test.each([
  ["a score of 1 is in the last bin", [0.92, 1], [1, 0], 0.46],
  ["a score of 0 is in the first bin", [0, 0, 0.8], [0, 1, 1], 0.4],
  ["a score on an edge is in the bin below", [0.3, 0.35], [1, 0], 0.525],
])("%s", (_, p, y, expected) => {
  expect(ece(p, y).value).toBeCloseTo(expected, 12);
});

test("empty bins are left out", () => {
  expect(reliabilityBins(forecastsOf([0, 1, 1], [0, 1, 1]), tenBins)).toHaveLength(2);
});

test("the floor of one item is its mean absolute miss, 2p(1 − p)", () => {
  expect(ece([0.05], [0]).floor).toBeCloseTo(2 * 0.05 * 0.95, 10);
});

test.each([
  [[0.51, 0.53, 0.55, 0.57, 0.59]],
  [[0.91, 0.95, 0.99, 0.99, 0.99, 1, 1, 0.97]],
  [[0.02, 0.07, 0.35, 0.31, 0.66, 0.88, 0.82, 0.85, 0.95, 0.99]],
])("the floor on %j is the mean ECE over every way the labels could fall", (p) => {
  let mean = 0;
  for (let pattern = 0; pattern < 2 ** p.length; pattern++) {
    const y = p.map((_, at) => (pattern >> at) & 1);
    mean += ece(p, y).value * p.reduce((chance, x, at) => chance * (y[at] ? x : 1 - x), 1);
  }
  expect(Math.abs(ece(p, p.map(Math.round)).floor / mean - 1)).toBeLessThan(0.02);
});

test("the floor on 2,000 even scores is the simulated 0.022", () => {
  const p = Array.from({ length: 2000 }, (_, at) => (at + 0.5) / 2000);
  expect(ece(p, p.map(Math.round)).floor).toBeCloseTo(0.022, 3);
});

test("smooth ECE gives scores of exactly 1 their whole weight", () => {
  const forecasts = forecastsOf([1, 1, 0.5, 0.5], [1, 0, 1, 0], [40, 10, 25, 25]);
  expect(smoothCalibrationError(forecasts).value).toBeCloseTo(0.1, 3);
});
