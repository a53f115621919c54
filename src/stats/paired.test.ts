import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose, loadVector } from "../testing/vectors.js";
import { wilson } from "./binomial.js";
import { differenceOf, rateBehind, ratesApart } from "./difference.js";
import { holm } from "./holm.js";
import { mcnemar, weightedMcnemar } from "./mcnemar.js";
import { PairedScore } from "./paired-score.js";
import { drawNormal, seededRandom } from "./random.js";
import type { Sample } from "./sample.js";
import { forEachStretch, logAnytimeP } from "./sequential.js";

/** Pairs that differ upwards, downwards and not at all. */
function differences(up: number, down: number, pairs: number, weight = 1): Sample {
  return {
    count: Float64Array.of(up, down, pairs - up - down),
    weight: Float64Array.of(up && weight, down && weight, pairs - up - down && weight),
    value: Float64Array.of(1, -1, 0),
    heaviest: weight,
  };
}

// From Tango's closed form for the constrained estimate, solved with scipy's brentq.
test.each([
  [27, 35, 300, -0.079187635, 0.025305266],
  [9, 38, 180, -0.234618649, -0.090752351],
  [0, 0, 20, -0.161125158, 0.161125158],
  [3, 0, 42, -0.018355847, 0.190094268],
  [1, 7, 21, -0.517232276, -0.026003032],
])(
  "%i up and %i down of %i give Tango's interval, at any common weight",
  (up, down, pairs, low, high) => {
    for (const weight of [1, 7.5]) {
      const found = new PairedScore(differences(up, down, pairs, weight)).interval();
      expectClose(found, { value: (up - down) / pairs, low, high }, 1e-8);
    }
  },
);

test("an unseen heavy item widens the interval", () => {
  const light = differences(20, 20, 400);
  const width = (sample: Sample) => {
    const { low, high } = new PairedScore(sample).interval();
    return high - low;
  };
  expect(width({ ...light, heaviest: 20 })).toBeGreaterThan(2 * width(light));
});

test("swapping the two sides mirrors the interval", () => {
  fc.assert(
    fc.property(fc.nat(30), fc.nat(30), fc.integer({ min: 1, max: 50 }), (up, down, same) => {
      const one = new PairedScore(differences(up, down, up + down + same)).interval();
      const other = new PairedScore(differences(down, up, up + down + same)).interval();
      expectClose([one.low, one.high], [-other.high, -other.low], 1e-9);
    }),
  );
});

test("McNemar and Holm match statsmodels", () => {
  const { input, expected } = loadVector("intervals-and-tests");
  const discordant: [number, number][] = input.discordant!;
  const { value, tolerance } = expected.mcnemarExactP!;
  expectClose(
    discordant.map(([b, c]) => mcnemar(b, c)),
    value,
    tolerance,
  );
  expectClose(
    discordant.map(([b, c]) => weightedMcnemar(differences(b, c, 200, 3))),
    value,
    tolerance,
  );
  expectClose(holm(input.pValues!), expected.holmAdjusted!.value, expected.holmAdjusted!.tolerance);
});

test("a doubled McNemar tail stops at 1", () => {
  expect(mcnemar(3, 3)).toBe(1);
});

test("weighted Holm passes a rejected test's weight on to the rest", () => {
  // 0.03 × 4/3, and then 0.045 with all that is left.
  expectClose(holm([0.03, 0.045], [3, 1]), [0.04, 0.045], 1e-12);
});

test("two rates are as far apart as scipy's G test with Yates's correction says", () => {
  const rate = (events: number, trials: number) => ({ rate: events / trials, trials });
  expectClose(ratesApart(rate(10, 1000), rate(2, 20)), 1.8036562025, 1e-8);
  expectClose(ratesApart(rate(264, 300), rate(234, 300)), 3.1701175687, 1e-8);
});

test("the difference of two Wilson intervals is Newcombe's, as in statsmodels", () => {
  const found = differenceOf(wilson(0.88, 300), wilson(0.78, 300));
  expectClose(found, { low: -0.159602634, high: -0.04000631 }, 1e-8);
});

test("a Wilson interval gives back its trials", () => {
  for (const rate of [0, 0.3, 0.9]) expectClose(rateBehind(wilson(rate, 250)).trials, 250, 1e-6);
});

test("the anytime p-value holds its level over 2,000 looks, where a plain z test does not", () => {
  const random = seededRandom(3);
  // The first start has 1/31 of the risk, so this is a level of 5% for it alone.
  const level = Math.log(0.05 * 31);
  let [anytime, plain] = [0, 0];
  for (let run = 0; run < 400; run++) {
    let [sum, crossed, crossedPlain] = [0, false, false];
    for (let look = 1; look <= 2000; look++) {
      const z = (sum += drawNormal(random)) / Math.sqrt(look);
      crossed ||= logAnytimeP(z, 0.3 / Math.sqrt(look), 0) <= level;
      crossedPlain ||= Math.abs(z) > 1.96;
    }
    anytime += Number(crossed);
    plain += Number(crossedPlain);
  }
  expect(anytime / 400).toBeLessThan(0.07);
  expect(plain / 400).toBeGreaterThan(0.4);
});

test("the stretches hold every single window and every run to the end, and grow linearly", () => {
  const seen = new Set<string>();
  forEachStretch(365, (from, to) => seen.add(`${from}-${to}`));
  for (let from = 0; from < 365; from++) {
    expect(seen.has(`${from}-${from + 1}`) && seen.has(`${from}-365`)).toBe(true);
  }
  expect(seen.size).toBeLessThan(5 * 365);
});
