import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { ReportOptions } from "../../model/options/report.js";
import { type Batch, graded } from "../../testing/graded.js";
import { report } from "../report/report.js";

const groupOf = async (batches: Batch[], options?: ReportOptions) =>
  (await report(graded(...batches), options)).groups[0]!;

const rate = (sample_rate: number) => ({ sample_rate });

/** 2,000 items: the ends are always right, and the 200 in the middle half the time. */
const middle = (more?: Batch[3]): Batch[] => [
  [100, 0.6, 1, more!],
  [100, 0.6, 0, more!],
];
const endsUnlabelled: Batch[] = [
  [1400, 0.95, null],
  [400, 0.05, null],
];
const endsAudited = (more?: Batch[3]): Batch[] => [
  [70, 0.95, 1, more!],
  [1330, 0.95, null],
  [20, 0.05, 0, more!],
  [380, 0.05, null],
];
const TRUTH = {
  agreement: { value: expect.closeTo(0.95) },
  passRate: { value: expect.closeTo(0.75) },
};
const WITHHELD = {
  sampling: { method: "biased", note: expect.stringContaining("Label a random sample") },
  metrics: { agreement: { value: null }, passRate: { value: null } },
  band: { passAt: null, failBelow: null, badShare: { value: null } },
};

describe("with sample rates", () => {
  test("an audit stands for the items that were decided", async () => {
    expect(await groupOf([...middle(rate(1)), ...endsAudited(rate(0.05))])).toMatchObject({
      sampling: { method: "rates" },
      metrics: TRUTH,
      band: { passAt: 0.95, failBelow: 0.06, pass: { items: 70, share: 0.7 } },
    });
  });

  test("the labelled rows alone give the same figures and shares", async () => {
    const ends = endsAudited(rate(0.05)).filter(([, , label]) => label !== null);
    expect(await groupOf([...middle(rate(1)), ...ends])).toMatchObject({
      metrics: TRUTH,
      band: { shares: { passed: expect.closeTo(0.7), failed: expect.closeTo(0.2) } },
    });
  });

  test("a band that is half labelled still counts in full", async () => {
    const half: Batch[] = [
      [50, 0.6, 1, rate(1)],
      [50, 0.6, 0, rate(1)],
      [100, 0.6, null],
    ];
    expect(await groupOf([...half, ...endsAudited(rate(0.05))])).toMatchObject({
      sampling: { note: expect.stringContaining("no label yet") },
      metrics: TRUTH,
    });
  });

  test("a few heavy labels certify nothing", async () => {
    const { band } = await groupOf([
      [20, 0.95, 1, rate(0.01)],
      [1980, 0.95, null],
      ...middle(rate(1)),
    ]);
    expect(band).toMatchObject({ passAt: null, pass: { status: "provisional" } });
  });

  test("a range labelled at a high rate is not thinned to another's", async () => {
    const low: Batch[] = [
      [20, 0.05, 0, rate(0.5)],
      [20, 0.05, null],
    ];
    const { band } = await groupOf([...low, [20, 0.95, 1, rate(0.01)], [1980, 0.95, null]]);
    expect(band.failBelow).toBe(0.06);
  });

  test("unless rates do not follow the score, so that its unlabelled items may have had any", async () => {
    const low: Batch[] = [
      [20, 0.05, 0, rate(0.5)],
      [20, 0.05, null],
    ];
    const high: Batch[] = [
      [20, 0.95, 1, rate(0.01)],
      [20, 0.95, 1, rate(0.5)],
      [2000, 0.95, null],
    ];
    expect(await groupOf([...low, ...high])).toMatchObject({
      sampling: { method: "rates" },
      band: { failBelow: null },
    });
  });

  test("without an audit, nothing is said of all items", async () => {
    expect(await groupOf([...middle(rate(1)), ...endsUnlabelled])).toMatchObject(WITHHELD);
  });

  test("but a range in which every item has a label can be certified", async () => {
    const { band } = await groupOf([
      [30, 0.1, 0, rate(1)],
      [100, 0.8, 1, rate(1)],
      [900, 0.9, null],
    ]);
    expect(band).toMatchObject({ failBelow: 0.11, passAt: null });
  });

  test("a range that the audit cannot have covered is named", async () => {
    const group = await groupOf([
      ...middle(rate(1)),
      ...endsAudited(rate(0.05)).slice(0, 2),
      [400, 0.05, null],
    ]);
    expect(group.sampling.note).toContain("score of 0.05");
    expect(group).toMatchObject({
      metrics: WITHHELD.metrics,
      band: { passAt: 0.95, failBelow: null },
    });
  });
});

describe("a first set without rates, and later labels with them", () => {
  const firstSet: Batch[] = [
    [140, 0.95, 1],
    [10, 0.6, 1],
    [10, 0.6, 0],
    [40, 0.05, 0],
  ];

  test("a random first set is kept whole beside the audit", async () => {
    const { band, metrics } = await groupOf([
      ...firstSet,
      ...middle(rate(1)),
      ...endsAudited(rate(0.05)),
    ]);
    expect(metrics).toMatchObject(TRUTH);
    expect(band.pass!.bound).toBeCloseTo(1 - 0.05 ** (1 / 210), 6);
  });

  test("without an audit, it alone stands for all items", async () => {
    expect(await groupOf([...firstSet, ...middle(rate(1)), ...endsUnlabelled])).toMatchObject({
      metrics: TRUTH,
      band: { passAt: 0.95 },
    });
  });

  test("a handful of extra labels stand for themselves, however they score", async () => {
    const { band } = await groupOf([[3, 0.95, 0], ...middle(rate(1)), ...endsAudited(rate(0.05))]);
    expect(band.badShare.value).toBeCloseTo(503 / 2003);
  });

  test("one that is not random stands for itself", async () => {
    expect((await groupOf([...middle(), ...endsAudited(rate(0.05))])).metrics).toMatchObject(TRUTH);
  });
});

describe("without rates", () => {
  test("labels in proportion to the scores look random", async () => {
    const sampled: Batch[] = [
      [5, 0.6, 1],
      [5, 0.6, 0],
      [190, 0.6, null],
    ];
    expect(await groupOf([...sampled, ...endsAudited()])).toMatchObject({
      sampling: { method: "looks-random" },
      metrics: TRUTH,
    });
  });

  test("others give nothing until --sampled says how they were chosen", async () => {
    const batches = [...middle(), ...endsAudited()];
    expect(await groupOf(batches)).toMatchObject(WITHHELD);
    expect(await groupOf(batches, { sampled: "by-score" })).toMatchObject({
      metrics: TRUTH,
      band: { passAt: 0.95 },
    });
    const { metrics } = await groupOf(batches, { sampled: "random" });
    expect(metrics.agreement.value).toBeCloseTo(190 / 290);
  });

  test("by score, nothing is claimed of a range without labels", async () => {
    const group = await groupOf([...middle(), ...endsUnlabelled], { sampled: "by-score" });
    expect(group).toMatchObject(WITHHELD);
    expect(group.sampling.note).toContain("of 0.05 or of 0.95");
  });
});

describe("the pass rate", () => {
  const widthOf = async (batches: Batch[]) => {
    const { passRate } = (await groupOf(batches)).metrics;
    return passRate.value === null ? Number.NaN : passRate.high - passRate.low;
  };

  test("unlabelled scores narrow it", async () => {
    const labelled: Batch[] = [
      [70, 0.95, 1],
      [30, 0.05, 0],
    ];
    const helped = await widthOf([...labelled, [7000, 0.95, null], [3000, 0.05, null]]);
    expect(helped).toBeLessThan((await widthOf(labelled)) / 2);
  });

  test("identical labels leave doubt", async () => {
    // Twenty good of twenty rule out no rate above 0.05^(1/20), which is 0.86.
    expect(
      await widthOf([
        [20, 0.9, 1],
        [2000, 0.9, null],
      ]),
    ).toBeGreaterThan(0.139);
  });
});

describe("labels that would mislead if taken as stated", () => {
  const sentBand = (labelled: number): Batch[] => [
    [labelled / 2, 0.6, 1, rate(1)],
    [labelled / 2, 0.6, 0, rate(1)],
    [200 - labelled, 0.6, null, rate(1)],
  ];

  test("an exported queue allows for the band's items and the audit's that are waiting", async () => {
    const audit: Batch[] = [
      [35, 0.95, 1, rate(0.05)],
      [35, 0.95, null, rate(0.05)],
      [10, 0.05, 0, rate(0.05)],
      [10, 0.05, null, rate(0.05)],
    ];
    expect(await groupOf([...sentBand(40), ...audit])).toMatchObject({ metrics: TRUTH });
    expect(await groupOf([...sentBand(0), ...audit])).toMatchObject(WITHHELD);
  });

  // An older grader's band: 200 items at every score, half of them answered wrongly.
  const olderBand = [0.05, 0.95].flatMap((p) => [0, 1].map((y): Batch => [50, p, y, rate(1)]));
  const halfAudited = (waiting?: Batch[3]): Batch[] => [
    ...olderBand,
    [140, 0.95, 1, rate(0.2)],
    [140, 0.95, null, waiting!],
    [1120, 0.95, null],
    [40, 0.05, 0, rate(0.2)],
    [40, 0.05, null, waiting!],
    [320, 0.05, null],
  ];

  test("an unfinished audit beside an older grader's band weighs more, if that is known", async () => {
    expect(await groupOf(halfAudited(rate(0.2)))).toMatchObject({ metrics: TRUTH });
    expect(await groupOf(halfAudited())).toMatchObject(WITHHELD);
  });

  test.each([1, null])("a band with rate %s is not counted again by its audit", async (given) => {
    const twice: Batch[] = [
      [570, 0.6, 0, { sample_rate: given }],
      [30, 0.6, 0, rate(0.05)],
    ];
    expect(await groupOf([...twice, ...endsAudited(rate(0.05))])).toMatchObject(WITHHELD);
  });

  test("marks on the bad items alone are no random draw, whatever their scores", async () => {
    const marked = [0.2, 0.8].flatMap((p): Batch[] => [
      [30, p, 0],
      [70, p, null],
    ]);
    expect(await groupOf(marked)).toMatchObject(WITHHELD);
    expect((await groupOf(marked, { sampled: "random" })).metrics.passRate.value).toBe(0);
  });

  const scored: Batch[] = [
    [90, 0.95, 1],
    [810, 0.95, null],
  ];

  test("grader failures that were all labelled stand for themselves", async () => {
    const { metrics } = await groupOf([...scored, [100, null, 0]]);
    expect(metrics.passRate.value).toBeCloseTo(0.9);
    expect(await groupOf([scored[1]!, [100, null, 0]])).toMatchObject(WITHHELD);
  });

  test("grader failures without a label may all be bad", async () => {
    const { passRate } = (await groupOf([...scored, [300, null, null]])).metrics;
    expect(passRate.value !== null && passRate.low).toBeLessThan(0.75);
  });
});

test("no mix of rates, counts, failures and missing labels gives a figure that is not a number", async () => {
  const row = fc.record({
    probability: fc.constantFrom(0, 0.1, 0.5, 0.9, 1, null),
    label: fc.constantFrom(0, 1, 0.5, null),
    sample_rate: fc.constantFrom(1, 0.5, 0.001, null),
    count: fc.constantFrom(1, 40, 1e9),
  });
  const sampled = fc.constantFrom(undefined, "random" as const, "by-score" as const);
  await fc.assert(
    fc.asyncProperty(fc.array(row), sampled, async (rows, sampled) => {
      const first = { probability: 0.9, label: null, sample_rate: null, count: 1 };
      const named = [first, ...rows].map((fields, item) => ({ item, ...fields }));
      const { band, scores, metrics } = (await report(named, { sampled })).groups[0]!;
      const parts = { band, scores, passRate: metrics.passRate };
      expect(JSON.parse(JSON.stringify(parts))).toEqual(parts);
    }),
    { numRuns: 300 },
  );
});
