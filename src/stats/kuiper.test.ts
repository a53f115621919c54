import { expect, test } from "vitest";
import { kuiperTest } from "./kuiper.js";

// Stephens (1970) tabulates the modified statistic's upper points: 1.747 at 5% and 2.001 at 1%.
test.each([
  [1.747, 0.05],
  [2.001, 0.01],
])("a statistic of %d has a tail of %d", (statistic, tail) => {
  const gap = statistic / (10 + 0.155 + 0.024);
  const bunched = Float64Array.of(0.3 - gap / 2, 0.4 + gap, 0.3 - gap / 2);
  expect(kuiperTest(bunched, Float64Array.of(0.3, 0.4, 0.3), 100)).toBeCloseTo(tail, 3);
});

test("samples in the same proportions do not differ", () => {
  expect(kuiperTest(Float64Array.of(0.25, 0.75), Float64Array.of(0.25, 0.75), 4)).toBe(1);
});
