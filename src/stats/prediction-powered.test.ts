import { expect, test } from "vitest";
import { expectClose, loadVector } from "../testing/vectors.js";
import { normalQuantile } from "./normal.js";
import { predictionPoweredMean } from "./prediction-powered.js";

function powered(prediction: number[], labels: (number | null)[], lambda?: number, level = 0.95) {
  const outcome = labels.map((label) => label ?? Number.NaN);
  const data = { prediction, outcome, count: prediction.map(() => 1), weight: null };
  const { estimate, variance } = predictionPoweredMean(data, lambda);
  const margin = normalQuantile((1 + level) / 2) * Math.sqrt(variance);
  return { estimate, interval: [estimate - margin, estimate + margin] };
}

const { input, expected } = loadVector("partly-labelled");
const scores: number[] = input.p!;

test.each([
  ["ppiPlusPlus", scores, undefined],
  ["ppi.lambda1", scores, 1],
  ["labelsOnly.lambda0", scores, 0],
  ["ppiPlusPlus.verdicts", scores.map((score) => Number(score >= 0.5)), undefined],
])("%s matches ppi_py", (name, prediction, lambda) => {
  expectClose(powered(prediction, input.y!, lambda), expected[name]!.value, 1e-10);
});

test("the interval is right at each level", () => {
  const prediction = [0.9, 0.2, 0.7, 0.8, 0.6, 0.9, 0.3, 0.8, 0.7, 0.4];
  const labels = [1, 0, 1, 1, ...Array<null>(6).fill(null)];
  expectClose(powered(prediction, labels, undefined, 0.9).interval, [0.507287, 0.926046], 1e-6);
  expectClose(powered(prediction, labels).interval, [0.467175, 0.966158], 1e-6);
});

test("equal predictions leave the mean of the outcomes", () => {
  expect(powered([0.7, 0.7, 0.7, 0.7, 0.7], [1, 0, 1, 1, null]).estimate).toBe(0.75);
});
