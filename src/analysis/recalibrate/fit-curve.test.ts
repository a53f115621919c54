import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyCurve, METHODS } from "../../model/curve.js";
import { softmax } from "../../stats/softmax.js";
import { fitTemperature, temperatureLoss } from "../../stats/temperature.js";
import { forecastsOf } from "../../testing/forecasts.js";
import { expectClose, loadVector } from "../../testing/vectors.js";
import { fitCurve } from "./fit-curve.js";
import { clipFor } from "./task.js";

const cellsOf = (p: number[], y: number[], weights?: number[]) => forecastsOf(p, y, weights).tally;
const WITH_BOTH_OUTCOMES =
  "bin-edges calibrated imbalanced overconfident ties weighted zero-one".split(" ");

describe.each(WITH_BOTH_OUTCOMES)("binary-%s", (name) => {
  const { input, expected } = loadVector(`binary-${name}`);
  const cells = cellsOf(input.p, input.y, input.weight);

  test.each([
    ["plattOnLogit", 1e-6],
    ["plattOnProbability", null],
  ])("%s matches scikit-learn", (key, clip) => {
    const { slope, intercept } = fitCurve("platt", cells, clip) as any;
    expectClose({ a: -slope, b: -intercept }, expected[key].value, expected[key].tolerance);
  });

  test("the temperature matches scikit-learn", () => {
    const { temperature } = fitCurve("temperature", cells, 1e-12) as any;
    expectClose(temperature, expected.temperature.value, expected.temperature.tolerance);
  });

  test("the isotonic map gives scikit-learn's fitted values", () => {
    const curve = fitCurve("isotonic", cells, 0.001);
    const fitted = (input.p as number[]).map((p) => applyCurve(curve, p));
    expectClose(fitted, expected.isotonicFitted.value, 1e-7);
  });
});

test.each(["categorical-4", "ordinal-5"])("the temperature of %s matches scikit-learn", (name) => {
  const { input, expected } = loadVector(name);
  const [rows, labels]: [number[][], number[]] = [input.P, input.y];
  const log = (probability: number) => Math.log(probability + 1e-12);
  const temperature = fitTemperature({
    logs: Float64Array.from(rows.flat(), log),
    classes: rows[0].length,
    mass: new Float64Array(rows.length).fill(1),
    observedLog: Float64Array.from(rows, (row, at) => log(row[labels[at]])),
  });
  expectClose(temperature, expected.temperature.value, expected.temperature.tolerance);
});

test("beta calibration matches an unpenalised logistic regression", () => {
  // scikit-learn 1.9.1: LogisticRegression(C=inf) on ln p and -ln(1 - p), with Platt's targets.
  const { input } = loadVector("binary-overconfident");
  const reference = { lowSlope: 0.59043449, highSlope: 0.25513486, intercept: 0.12520803 };
  expectClose(fitCurve("beta", cellsOf(input.p, input.y), 1e-6), reference, 1e-6);
});

test("an isotonic map is defined outside the fitted range", () => {
  const curve = fitCurve("isotonic", cellsOf([0.2, 0.4, 0.6], [0, 1, 1]), 0.001);
  expectClose(
    [0.1, 0.3, 0.9].map((p) => applyCurve(curve, p)),
    [0, 0.5, 1],
    1e-7,
  );
});

test("three right in four at 0.9 gives a temperature of 2", () => {
  const curve = fitCurve("temperature", cellsOf([0.9, 0.9, 0.9, 0.9], [1, 1, 1, 0]), 0.001);
  expectClose(curve, { temperature: 2 }, 1e-6);
  expect(applyCurve(curve, 0.9)).toBeCloseTo(0.75, 6);
});

test("a grader that was never wrong is not made certain", () => {
  // Ten labels and one more split evenly: 10.5 of 11.
  const curve = fitCurve("temperature", cellsOf([0.8, 0.2], [1, 0], [5, 5]), 0.001);
  expect(applyCurve(curve, 0.8)).toBeCloseTo(10.5 / 11, 5);
});

const hundredths = fc.integer({ min: 0, max: 100 }).map((n) => n / 100);
const labelled = fc.array(fc.tuple(hundredths, fc.integer({ min: 0, max: 1 })), {
  minLength: 1,
  maxLength: 30,
});

test("on the fitting rows, a temperature never does worse than none", () => {
  fc.assert(
    fc.property(labelled, (rows) => {
      const logsOf = (p: number) => [1 - p, p].map((one) => Math.log(Math.max(0.001, one)));
      const data = {
        logs: Float64Array.from(rows.flatMap(([p]) => logsOf(p))),
        classes: 2,
        mass: new Float64Array(rows.length).fill(1),
        observedLog: Float64Array.from(rows, ([p, y]) => logsOf(p)[y]),
      };
      expect(temperatureLoss(data, fitTemperature(data))).toBeLessThanOrEqual(
        temperatureLoss(data, 1) + 1e-9,
      );
    }),
  );
});

test.each(METHODS)(
  "%s keeps the ranking and gives probabilities, whatever the labels",
  (method) => {
    const probes = [0, 1e-5, 1e-4, 0.01, 0.3, 0.31, 0.5, 0.99, 0.9999, 1];
    fc.assert(
      fc.property(labelled, (rows) => {
        const curve = fitCurve(
          method,
          cellsOf(
            rows.map(([p]) => p),
            rows.map(([, y]) => y),
          ),
          0.001,
        );
        const mapped = probes.map((p) => applyCurve(curve, p));
        expect(mapped.every((q, at) => q >= 0 && q <= 1 && (at === 0 || q > mapped[at - 1]))).toBe(
          true,
        );
      }),
    );
  },
);

test("raw scores fit alike at any size", () => {
  const [scores, labels] = [
    [1, 2, 3, 4, 5, 6],
    [0, 0, 1, 0, 1, 1],
  ];
  const at = (unit: number, offset: number) =>
    applyCurve(
      fitCurve(
        "platt",
        cellsOf(
          scores.map((x) => x * unit + offset),
          labels,
        ),
        null,
      ),
      5 * unit + offset,
    );
  expect(at(1e-6, 0)).toBeCloseTo(at(1, 0), 6);
  expect(at(1e6, -1e9)).toBeCloseTo(at(1, 0), 6);
});

test.each([
  [[0, 0.01, 1], 0.001],
  [[0, 0.5, 1], 0.001],
  [[0.01 / 1.02, 0.4], 0.001],
  [[0.999, 0.4], 0.0001],
  [[1e-30, 0.4], 1e-6],
])("scores %j are clipped at %f", (scores, clip) => {
  expect(clipFor(Float64Array.from(scores))).toBe(clip);
});

test("softmax takes a temperature, and survives huge logits", () => {
  expectClose(softmax([0, Math.log(9)], 2), [0.25, 0.75], 1e-12);
  expect(softmax([1000, 1000, -Infinity])).toEqual([0.5, 0.5, 0]);
  expect(() => softmax([1, 2], 0)).toThrow(RangeError);
});
