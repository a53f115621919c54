import { expect, test } from "vitest";
import { applyCurve } from "../../model/curve.js";
import { logit, sigmoid } from "../../stats/logit.js";
import { seededRandom } from "../../stats/random.js";
import { softmax } from "../../stats/softmax.js";
import { stretchedRows } from "../../testing/recalibration.js";
import { applyMaps } from "./apply.js";
import { recalibrate } from "./recalibrate.js";

async function fit(rows: object[], options = {}): Promise<any> {
  const { groups, maps } = await recalibrate(rows, options);
  return { ...groups[0], curve: maps[0]?.curve };
}

test("doubled logits get a temperature near 2, and a clear held-out gain", async () => {
  const { curve, before, after, gain, fitted, reserved } = await fit(stretchedRows(4000, 2));
  expect(curve).toMatchObject({ method: "temperature", clip: 0.001 });
  expect(Math.abs(curve.temperature - 2)).toBeLessThan(0.25);
  expect(after.ece.value).toBeLessThan(before.ece.value / 2);
  expect(gain.low).toBeGreaterThan(0);
  expect(fitted + reserved).toBe(4000);
  expect(Math.abs(reserved - 2000)).toBeLessThan(130);
});

test("a calibrated grader is left alone", async () => {
  expect(await fit(stretchedRows(1000, 1))).toMatchObject({
    method: "none",
    after: { value: null },
  });
});

test("a lenient grader needs an intercept, which a temperature lacks", async () => {
  const rows = stretchedRows(2000, 1).map((row) => ({
    ...row,
    probability: sigmoid(logit(row.probability) + 1.2),
  }));
  const { curve } = await fit(rows);
  expect(curve.method).toBe("platt");
  expect(Math.abs(curve.intercept + 1.2)).toBeLessThan(0.3);
});

test("row order changes nothing", async () => {
  const rows = stretchedRows(300, 2);
  expect(await recalibrate(rows.toReversed())).toEqual(await recalibrate(rows));
});

test("the after figures are held out: isotonic on noise does not look perfect", async () => {
  const random = seededRandom(3);
  const rows = stretchedRows(120, 1).map((row) => ({ ...row, probability: random() }));
  const { after, reserved } = await fit(rows, { method: "isotonic" });
  // On its own rows an isotonic fit has an ECE of 0.
  expect(reserved).toBe(0);
  expect(after.ece.value).toBeGreaterThan(0.02);
});

test("the reserved labels have no say in the map", async () => {
  const rows = stretchedRows(600, 2);
  const first = await recalibrate(rows);
  const marks = new Map(
    (await applyMaps(rows, first)).rows.map((row) => [row.item, row.fitted_map]),
  );
  const flipped = rows.map((row) => (marks.get(row.item) === "no" ? { ...row, label: "no" } : row));
  expect((await recalibrate(flipped)).maps).toEqual(first.maps);
});

test("five identical runs of an item count as one", async () => {
  const rows = stretchedRows(150, 1.5);
  const once = await fit(rows);
  const repeated = await fit(
    rows.flatMap((row) => [1, 2, 3, 4, 5].map((run) => ({ ...row, run }))),
  );
  expect(repeated.fitted).toBe(150);
  for (const [at, { logLoss }] of once.candidates.entries())
    expect(repeated.candidates[at].logLoss).toBeCloseTo(logLoss, 8);
  expect(repeated.method).toBe(once.method);
});

test("raters share their item", async () => {
  const rows = ["yes", "yes", "yes", "no"].map((label, rater) => ({
    item: "a",
    probability: 0.9,
    label,
    rater,
  }));
  const { curve, after } = await fit(rows, { method: "temperature" });
  expect(curve.temperature).toBeCloseTo(2, 6);
  expect(after.reason).toMatch(/too few/);
});

test("a count table is dealt among the folds, however large its counts", async () => {
  const rows = [
    { probability: 0.9, label: "yes", count: 3e9 },
    { probability: 0.9, label: "no", count: 1e9 },
    { probability: 0.1, label: "yes", count: 1e9 },
    { probability: 0.1, label: "no", count: 3e9 },
  ];
  const { curve, before, after } = await fit(rows);
  expect(curve.temperature).toBeCloseTo(2, 3);
  expect(before.ece.value).toBeCloseTo(0.15, 6);
  expect(after.ece.value).toBeLessThan(1e-4);
});

test("labels are weighted by their sample rate", async () => {
  // Each yes stands for three items, so 0.9 is right three times in four.
  const rows = Array.from({ length: 100 }, (_, item) => ({
    item,
    probability: 0.9,
    label: item % 2,
    sample_rate: item % 2 ? 0.1 : 0.3,
  }));
  expect((await fit(rows, { method: "temperature" })).curve.temperature).toBeCloseTo(2, 5);
});

test("labels from the uncertain band alone give no map", async () => {
  const rows = stretchedRows(1000, 2).map((row) =>
    Math.abs(row.probability - 0.5) < 0.3 ? row : { ...row, label: "" },
  );
  const { groups, maps } = await recalibrate(rows, { method: "platt" });
  expect(groups[0]).toMatchObject({
    method: null,
    reason: expect.stringMatching(/do not stand for all/),
  });
  expect(maps).toEqual([]);
});

test("a distribution gets one temperature", async () => {
  const random = seededRandom(5);
  const rows = Array.from({ length: 3000 }, (_, item) => {
    const logits = [random(), random(), random()].map((x) => 3 * x);
    const [truth, draw] = [softmax(logits), random()];
    return {
      item,
      probabilities: softmax(logits, 0.5),
      label: "abc"[draw < truth[0] ? 0 : draw < truth[0] + truth[1] ? 1 : 2],
    };
  });
  const { of, curve } = await fit(rows, { options: "a,b,c" });
  expect(of).toBe("distribution");
  expect(Math.abs(curve.temperature - 2)).toBeLessThan(0.3);
});

test("ratings become the probability of passing, and have no before", async () => {
  const rows = [1, 2, 3, 4, 5].flatMap((rating) => [
    { rating, label: "pass", count: (1e6 * sigmoid(rating - 3)) | 0 },
    { rating, label: "fail", count: (1e6 * sigmoid(3 - rating)) | 0 },
  ]);
  const { curve, before } = await fit(rows);
  expect(curve).toMatchObject({ method: "platt", clip: null });
  expect(applyCurve(curve, 4)).toBeCloseTo(sigmoid(1), 2);
  expect(before.value).toBeNull();
  expect((await fit(rows, { method: "beta" })).reason).toMatch(/platt or isotonic/);
});

test.each([
  [stretchedRows(12, 2), /takes 30 labelled items/],
  [[{ probability: 0.4 }], /no labels/],
  [[{ predicted: "yes", label: "no" }], /verdicts alone/],
])("where no map can be fitted, it says why: %#", async (rows, reason) => {
  expect((await fit(rows)).reason).toMatch(reason);
});

test("labels that all pass give no map, since it would pass everything", async () => {
  const rows = Array.from({ length: 200 }, (_, at) => ({ probability: at / 200, label: 1 }));
  const { groups, maps } = await recalibrate(rows);
  expect(groups[0]).toMatchObject({ method: null, reason: "every label came out the same way" });
  expect(maps).toEqual([]);
});
