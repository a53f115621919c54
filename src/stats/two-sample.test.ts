import { expect, test } from "vitest";
import { twoSampleTest } from "./two-sample.js";

const spread = (size: number, ...shares: number[]) => ({ size, shares: Float64Array.from(shares) });

test("with two values it is a binomial test, at half the risk", () => {
  // 2 × 2 × 0.5¹⁰
  expect(twoSampleTest(spread(10, 0, 1), spread(1e12, 0.5, 0.5))).toBeCloseTo(4 / 1024, 8);
});

test("it sees a tail that one sample lacks", () => {
  const all = spread(5000, ...Array<number>(20).fill(0.05));
  const topless = spread(200, ...Array<number>(19).fill(1 / 19), 0);
  expect(twoSampleTest(topless, all)).toBeLessThan(0.01);
  expect(twoSampleTest({ ...all, size: 200 }, all)).toBe(1);
});
