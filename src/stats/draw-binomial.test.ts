import { expect, test } from "vitest";
import { drawBinomial } from "./draw-binomial.js";

test.each([
  [1, 0.3],
  [7, 0.05],
  [40, 0.9],
  [2000, 0.2],
  [3e9, 0.05],
  [3e9, 1e-8],
])("draws of %d trials at %d have the binomial mean and variance", (trials, rate) => {
  const uniforms = Array.from({ length: 4000 }, (_, index) => (index + 0.5) / 4000);
  const variance = trials * rate * (1 - rate);
  const gaps = uniforms.map((uniform) => drawBinomial(uniform, trials, rate) - trials * rate);
  const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
  expect(Math.abs(mean(gaps)) / Math.sqrt(variance)).toBeLessThan(0.005);
  expect(mean(gaps.map((gap) => gap * gap)) / variance).toBeCloseTo(1, 2);
});

test("a rate of 0 or 1 leaves nothing to chance", () => {
  expect([drawBinomial(0.001, 9, 0), drawBinomial(0.999, 9, 1)]).toEqual([0, 9]);
});
