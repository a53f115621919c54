import { expect, test } from "vitest";
import { forecastsOf } from "../testing/forecasts.js";
import { expectClose, loadVector } from "../testing/vectors.js";
import { clustersOf } from "./clusters.js";
import { meanSums, meanSumsByBin } from "./mean.js";

test("a rate's interval is Wilson's when weights are equal", () => {
  const { input, expected } = loadVector("intervals-and-tests");
  const intervals = input.counts.map(([events, trials]) => {
    const { clusters, outcome } = forecastsOf([0, 0], [1, 0], [events, trials - events]);
    const { low, high } = meanSums(clusters, outcome).rateInterval();
    return [low, high];
  });
  expectClose(intervals, expected.wilson95.value, expected.wilson95.tolerance);
});

test("a hundred identical observations of a unit are worth one", () => {
  const values = [1, 1, 1, 1, 0];
  const ones = new Float64Array(5).fill(1);
  const repeated = clustersOf(Uint32Array.of(0, 100, 200, 300, 400, 500), ones, ones);
  const once = forecastsOf(values, values).clusters;
  const many = values.flatMap((value) => Array(100).fill(value));
  expectClose(
    meanSums(repeated, many).rateInterval(),
    meanSums(once, values).rateInterval(),
    1e-12,
  );
});

test("a unit whose observations fall in two bins is shared between them", () => {
  const clusters = clustersOf(Uint32Array.of(0, 4), Float64Array.of(1), Float64Array.of(1));
  const [first, second] = meanSumsByBin(clusters, [1, 1, 0, 0], [0, 0, 0, 1], 2);
  expect([first.parts, second.parts]).toEqual([0.75, 0.25]);
  expect([first.mean, second.mean]).toEqual([2 / 3, 0]);
});
