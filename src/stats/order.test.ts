import fc from "fast-check";
import { expect, test } from "vitest";
import { denoise } from "./denoise.js";
import { orderByValue } from "./order.js";

test("orders as a stable comparison sort does", () => {
  const value = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: -3, max: 3 }),
    fc.integer({ min: 0, max: 500 }).map((step) => 0.5 + step * 2 ** -40),
  );
  fc.assert(
    fc.property(fc.array(value, { maxLength: 900, size: "max" }), (values) => {
      const expected = [...values.keys()].sort((a, b) => values[a] - values[b]);
      expect([...orderByValue(Float64Array.from(values))]).toEqual(expected);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  [0.1 + 0.2, 0.3],
  [1 - 0.93, 0.07],
  [Math.fround(0.3), 0.3],
  [0.3 - 0.1 - 0.2, 0],
  [0.3000001, 0.3000001],
  [1e-20, 1e-20],
])("%s without its float noise is %s", (noisy, clean) => {
  expect(denoise(noisy)).toBe(clean);
});
