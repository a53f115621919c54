import { expect, test } from "vitest";
import { rateSegments } from "./segments.js";

const trials = new Float64Array(7).fill(100);

test("it cuts where the rate changes, and not for noise", () => {
  expect(rateSegments(Float64Array.of(4, 7, 100, 100, 6, 3, 5), trials)).toEqual([
    { from: 0, to: 2, events: 11, trials: 200 },
    { from: 2, to: 4, events: 200, trials: 200 },
    { from: 4, to: 7, events: 14, trials: 300 },
  ]);
});
