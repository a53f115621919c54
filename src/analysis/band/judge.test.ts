import { expect, test } from "vitest";
import { readDataset } from "../../read/dataset.js";
import { lowerBound, upperBound, wilson } from "../../stats/binomial.js";
import { type Batch, graded } from "../../testing/graded.js";
import { expectClose, loadVector } from "../../testing/vectors.js";
import { labelWeights } from "../sampling/weights.js";
import { judgeLine } from "./judge.js";
import { scoreItems } from "./scored-items.js";

async function viewOf(...batches: Batch[]) {
  const group = (await readDataset(graded(...batches), {})).groups[0]!;
  return scoreItems(group, labelWeights(group, {}), 1);
}

test("a line holds, is broken, or cannot be told", async () => {
  const view = await viewOf([100, 0.9, 1], [4, 0.7, 0], [20, 0.4, 0], [20, 0.4, 1]);
  const verdictAt = (line: number) => judgeLine(view, "pass", line, 0.05, 0.95).verdict;
  expect([0.8, 0.7, 0.4, 0.95].map(verdictAt)).toEqual([
    "holds",
    "cannot-tell",
    "broken",
    "cannot-tell",
  ]);
  expect(judgeLine(view, "fail", 0.7, 0.2, 0.95)).toMatchObject({
    verdict: "broken",
    items: 40,
    errorRate: 0.5,
    share: 40 / 144,
  });
});

test("a line's bounds are Clopper and Pearson's", async () => {
  const { input, expected } = loadVector("intervals-and-tests");
  const counts: [number, number][] = input.counts!;
  const bounds = counts.map(async ([errors, items]) => {
    const view = await viewOf([errors, 0.9, 0], [items - errors, 0.9, 1]);
    const { low, high } = judgeLine(view, "pass", 0.9, 0.05, 0.95);
    return [low, high];
  });
  expectClose(await Promise.all(bounds), expected.clopperPearson90!.value, 1e-9);
  for (const [name, risk] of [
    ["clopperPearson95", 0.025],
    ["clopperPearson.alpha1e-7", 5e-8],
  ] as const) {
    const pairs = counts.map(([k, n]) => [lowerBound(k, n, risk), upperBound(k, n, risk)]);
    expectClose(pairs, expected[name]!.value, expected[name]!.tolerance);
  }
});

test("bounds are right at the extremes, and stay from 0 to 1", () => {
  const extremes = [upperBound(0, 12, 0.025), lowerBound(12, 12, 0.025), upperBound(0, 800, 5e-8)];
  expectClose([...extremes, wilson(1, 16).low], [0.264648, 0.735352, 0.020795, 0.806392], 1e-6);
  for (let trials = 1; trials <= 100; trials++) {
    expect([wilson(0, trials).low, wilson(1, trials).high]).toEqual([0, 1]);
  }
});

test("under sample rates the error is weighted, and the bound is not", async () => {
  const [audit, band] = [{ sample_rate: 0.1 }, { sample_rate: 1 }];
  const view = await viewOf([20, 0.9, 1, audit], [180, 0.9, null], [10, 0.6, 0, band]);
  // Twenty labels stand for 200 items, but can bound the error only as twenty do.
  expect(judgeLine(view, "pass", 0.9, 0.05, 0.95).high).toBeCloseTo(1 - 0.05 ** (1 / 20));
  expect(judgeLine(view, "pass", 0.6, 0.05, 0.95).errorRate).toBeCloseTo(10 / 210);
});
