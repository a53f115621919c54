import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ReportOptions } from "../../model/options/report.js";
import type { Input } from "../../read/input.js";
import { type Batch, graded } from "../../testing/graded.js";
import { loadVector } from "../../testing/vectors.js";
import { report } from "../report/report.js";

const groupOf = async (rows: Input, options?: ReportOptions) =>
  (await report(rows, options)).groups[0]!;
const bandOf = async (rows: Input, options?: ReportOptions) => (await groupOf(rows, options)).band;

const clear: Batch[] = [
  [100, 0.95, 1],
  [10, 0.5, 1],
  [10, 0.5, 0],
  [30, 0.1, 0],
];

describe("lines", () => {
  test("clear scores are decided, and the rest reviewed", async () => {
    const band = await bandOf(graded(...clear));
    expect(band).toMatchObject({ failBelow: 0.11, passAt: 0.95, acceptAt: null, accept: null });
    expect(band.shares).toEqual({
      passed: 100 / 150,
      reviewed: expect.closeTo(20 / 150),
      failed: 0.2,
    });
    // With no error, the exact bound is 1 − 0.05^(1/n).
    expect(band.pass).toMatchObject({ items: 100, errors: 0, bound: expect.closeTo(0.029513, 6) });
    expect(band.fail).toMatchObject({ items: 30, bound: expect.closeTo(0.095034, 6) });
    expect(band.badShare.value).toBeCloseTo(40 / 150);
  });

  test("59 and 14 labels without an error certify, and one fewer does not", async () => {
    const enough = await bandOf(graded([59, 0.9, 1], [14, 0.1, 0]));
    expect([enough.pass!.status, enough.fail!.status]).toEqual(["certified", "certified"]);
    const short = await bandOf(graded([58, 0.9, 1], [13, 0.1, 0]));
    expect(short).toMatchObject({ passAt: null, failBelow: null, shares: { reviewed: 1 } });
    expect(short.pass).toMatchObject({ status: "provisional", line: 0.9, tooWeak: false });
    expect(short.pass!.labelsNeeded).toBeLessThan(100);
  });

  test("costs choose among certified lines", async () => {
    const rows = graded([2000, 0.9, 1], [85, 0.7, 1], [15, 0.7, 0], [100, 0.1, 0]);
    expect((await bandOf(rows)).passAt).toBe(0.9);
    expect((await bandOf(rows, { costFalsePass: 6 })).passAt).toBe(0.7);
  });

  test("errors among the surest answers do not block a looser line", async () => {
    const rows = graded([92, 1, 1], [8, 1, 0], [1500, 0.9, 1], [10, 0.9, 0], [100, 0.1, 0]);
    const { pass } = await bandOf(rows);
    expect(pass).toMatchObject({ status: "certified", line: 0.9, errors: 18 });
    expect(pass!.disagreements.total).toBe(18);
    expect(pass!.disagreements.items.map(({ score }) => score).slice(7, 9)).toEqual([1, 0.9]);
  });

  test("a line at 0 passes every score", async () => {
    const band = await bandOf(graded([80, 0, 1], [80, 0.2, 1]), { maxMissed: 1 });
    expect(band).toMatchObject({ passAt: 0, shares: { passed: 1 } });
  });

  test("no line lies above 1", async () => {
    const two = await bandOf(graded([1, 0.2, 0], [1, 0.8, 1]));
    expect(two).toMatchObject({ passAt: null, pass: { line: 0.8 }, fail: { line: 0.21 } });
    expect((await bandOf(graded([50, 0.4, 0], [50, 1, 0]))).failBelow).toBe(0.41);
  });

  test("of two lines that pass as many good items, the one without the error wins", async () => {
    const rows = graded([40, 0.9, 1], [1, 0.55, 0]);
    const options = { maxFalsePass: 0.2, confidenceLevel: 0.9, maxMissed: 1 };
    expect((await bandOf(rows, options)).passAt).toBe(0.9);
    expect((await bandOf(rows.toReversed(), options)).passAt).toBe(0.9);
  });

  test("on the risk-control vector it passes at least what Holm's correction does", async () => {
    const { p, y } = loadVector("threshold-risk-control").input;
    const options = { maxFalsePass: 0.1, confidenceLevel: 0.9, costFalsePass: 1 };
    const { passAt } = await bandOf({ probability: p, label: y }, options);
    // The vector's p-value is 0.13 at 0.75, and Holm certifies 0.9.
    expect(passAt).toBeGreaterThan(0.75);
    expect(passAt).toBeLessThanOrEqual(0.9);
  });
});

describe("bad items that get through", () => {
  test("a line may not pass most of them, however rare they are", async () => {
    const rows = graded([980, 0.9, 1], [15, 0.9, 0], [5, 0.1, 0]);
    const band = await bandOf(rows);
    expect(band.passAt).toBeNull();
    expect(band.pass!.labelsNeeded).toBeNull();
    expect(await bandOf(rows, { maxMissed: 0.75 })).toMatchObject({
      passAt: 0.9,
      missed: { value: 0.75 },
    });
  });

  test("with none labelled, the line is provisional", async () => {
    const band = await bandOf(graded([500, 0.9, 1]));
    expect(band).toMatchObject({ passAt: null, missed: { value: null } });
    expect(band.pass).toMatchObject({ status: "provisional", line: 0.9 });
    expect(band.fail).toMatchObject({ status: "none", tooWeak: false });
  });
});

test("a grader is too weak only once the labels show it", async () => {
  const useless = (each: number) =>
    graded(
      ...[0.2, 0.5, 0.8].flatMap((score): Batch[] => [
        [2 * each, score, 1],
        [each, score, 0],
      ]),
    );
  expect((await bandOf(useless(1))).pass!.tooWeak).toBe(false);
  const { pass, fail } = await bandOf(useless(30));
  for (const side of [pass, fail]) {
    expect(side).toMatchObject({ status: "none", tooWeak: true, labelsNeeded: null });
  }
});

describe("what counts as an item", () => {
  test("unlabelled items are in no error rate", async () => {
    const unlabelled = clear.map(([items, score]): Batch => [items * 9, score, null]);
    const { band, scores } = await groupOf(graded(...clear, ...unlabelled));
    expect(band.pass).toMatchObject({ items: 100, share: 100 / 150 });
    expect(scores.at(-1)).toMatchObject({ good: 100, bad: 0, unlabelled: 900 });
  });

  test("grader failures go to review", async () => {
    const { shares } = await bandOf(graded(...clear, [50, null, 1, { error: "timeout" }]));
    expect([shares.passed, shares.failed]).toEqual([0.5, 0.15]);
  });

  test("five runs of 20 items are 20 items", async () => {
    const once = graded([20, 0.9, 1], [5, 0.1, 0]);
    const { pass } = await bandOf(
      [1, 2, 3, 4, 5].flatMap((run) => once.map((row) => ({ ...row, run }))),
    );
    expect(pass).toMatchObject({ status: "provisional", items: 20 });
  });

  test("a tally gives the lines of its rows, and billions work too", async () => {
    const tally = (times: number) =>
      clear.map(([count, probability, label]) => ({ probability, label, count: count * times }));
    expect((await bandOf(tally(1))).pass).toEqual((await bandOf(graded(...clear))).pass);
    expect((await bandOf(tally(1e8))).pass).toMatchObject({ line: 0.95, items: 1e10 });
  });

  test("split raters are listed, and each item gets its own coin", async () => {
    const { band, scores } = await groupOf([{ probability: 0.6, label: 0.5, count: 10_000 }]);
    expect(band.ties).toMatchObject({ total: 10_000, items: [{ label: "split" }] });
    expect(Math.abs(scores[0]!.bad - 5000)).toBeLessThan(250);
  });

  test("without labels there is no band", async () => {
    expect(await bandOf(graded([5, 0.9, null]))).toMatchObject({
      pass: null,
      reason: expect.stringContaining("labels"),
      shares: { reviewed: 1 },
    });
  });
});

describe("other kinds of answer", () => {
  test("ratings get lines on their own scale", async () => {
    const rows = [
      { rating: 5, label: "pass", count: 90 },
      { rating: 4, label: "pass", count: 40 },
      { rating: 3, label: "pass", count: 10 },
      { rating: 3, label: "fail", count: 10 },
      { rating: 2, label: "fail", count: 30 },
    ];
    expect(await bandOf(rows)).toMatchObject({ passAt: 4, failBelow: 3 });
  });

  test("verdicts are passed and failed as given", async () => {
    const rows = [
      { predicted: "yes", label: "yes", count: 80 },
      { predicted: "no", label: "no", count: 20 },
    ];
    expect(await bandOf(rows)).toMatchObject({ passAt: 1, failBelow: 1, shares: { failed: 0.2 } });
  });

  test("where nothing says what passes, answers are accepted", async () => {
    const rows = [
      { predicted: "red", p_top: 0.9, label: "red", count: 100 },
      { predicted: "blue", p_top: 0.6, label: "green", count: 30 },
    ];
    expect(await bandOf(rows)).toMatchObject({
      acceptAt: 0.9,
      passAt: null,
      pass: null,
      missed: { value: null },
      badShare: { value: null },
    });
  });
});

test("whatever the scores and costs, lines are in order and take the items that were tested", async () => {
  const row = fc.record({
    rating: fc.oneof(
      fc.double({ min: -1e6, max: 1e6, noNaN: true }),
      fc.double({ min: 0, max: 1e-9, noNaN: true }),
    ),
    label: fc.constantFrom("pass", "fail"),
    count: fc.integer({ min: 1, max: 500 }),
  });
  const target = fc.constantFrom(0.05, 0.6, 0.95);
  const cost = fc.constantFrom(0, 1, 10);
  const settings = {
    maxFalsePass: target,
    maxFalseFail: target,
    costFalsePass: cost,
    costFalseFail: cost,
  };
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { minLength: 1 }),
      fc.record(settings),
      async (rows, options) => {
        const { band, scores } = await groupOf(rows, options);
        const [low, high] = [band.fail!.line ?? -Infinity, band.pass!.line ?? Infinity];
        const items = (taken: (score: number) => boolean) =>
          scores.reduce((sum, cell) => sum + (taken(cell.from) ? cell.good + cell.bad : 0), 0);
        expect(low).toBeLessThanOrEqual(high);
        expect(items((score) => score >= high)).toBe(band.pass!.items);
        expect(items((score) => score < low)).toBe(band.fail!.items);
        for (const side of [band.pass!, band.fail!].filter(
          ({ status }) => status === "certified",
        )) {
          expect(side.bound).toBeLessThanOrEqual(side.target);
        }
      },
    ),
    { numRuns: 200 },
  );
});

test("many scores are gathered into ranges that no line cuts", async () => {
  const probability = Array.from({ length: 5000 }, (_, index) => (index + 0.37) / 5000);
  const label = probability.map((score) => Number(score > 0.4321));
  const { band, scores } = await groupOf({ probability, label });
  expect(scores.length).toBeLessThan(205);
  expect(scores.reduce((sum, { good, bad }) => sum + good + bad, 0)).toBe(5000);
  expect(scores.filter(({ good, bad }) => good > 0 && bad > 0)).toEqual([]);
  expect(band.shares.reviewed).toBeCloseTo(0, 12);
});
