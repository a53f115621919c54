import { describe, expect, test } from "vitest";
import { compareDocument } from "../../render/compare/document.js";
import { gradedRows, unlabelled, wrongOn } from "../../testing/graded-rows.js";
import { expectClose, loadVector } from "../../testing/vectors.js";
import { compare } from "./compare.js";

const ALL: [number, number] = [0, 1000];
const old = gradedRows(ALL, wrongOn(3));
const better = gradedRows(ALL, wrongOn(1));

async function only(...given: Parameters<typeof compareBoth>) {
  return (await compareBoth(...given)).checks[0]!;
}

function compareBoth(first: object[], second: object[], options = {}) {
  return compare(first, second, options);
}

test("the paired figures match scikit-learn and scipy", async () => {
  const { input, expected } = loadVector("paired-graders");
  const label: number[] = input.y!;
  const item = label.map((_, at) => `item-${at}`);
  const { checks } = await compare(
    { item, label, probability: input.pA! },
    { item, label, probability: input.pB! },
  );
  const { metrics, disagreements } = checks[0]!.evidence!;
  for (const name of ["brier", "auroc"] as const) {
    expectClose(metrics[name].baseline.value, expected[`${name}.A`]!.value, 1e-10);
    expectClose(metrics[name].candidate.value, expected[`${name}.B`]!.value, 1e-10);
  }
  const [[, onlyA], [onlyB, neither]]: number[][] & [number[], number[]] =
    expected.correctnessTable!.value;
  expect(Object.values(disagreements!).map(({ total }) => total)).toEqual([neither, onlyA, onlyB]);
  // A score interval is near the paired t interval, which is of A minus B.
  const [low, high] = (expected["brierDifference.pairedT"]!.value as { interval: number[] })
    .interval;
  expectClose(metrics.brier.difference, { low: -high!, high: -low! }, 0.002);
});

describe("the verdict", () => {
  test.each([
    ["a better grader", better, "switch", "better"],
    ["the same answers", old, "switch", "within-margins"],
    [
      "more good items blocked",
      gradedRows(ALL, (item) => wrongOn(item % 4 ? 6 : 3)(item)),
      "keep",
      "agrees-less",
    ],
    [
      "more agreement, but more misses",
      gradedRows(ALL, (item) => item % 4 === 0 && wrongOn(5)(item)),
      "keep",
      "misses-more",
    ],
  ])("on %s", async (_, next, verdict, grounds) => {
    expect(await only(old, next)).toMatchObject({ verdict, grounds, labelsNeeded: null });
  });

  test("graders that never differ on 20 items have proved little", async () => {
    const result = await only(old.slice(0, 20), old.slice(0, 20));
    expect(result.verdict).toBe("inconclusive");
    // (1 - 0.03)ⁿ must fall under 5%, which takes 99 items.
    expect(result.labelsNeeded).toBeGreaterThan(79);
  });

  test("with no bad item labelled, there is no switch", async () => {
    const good = (rows: typeof old) => rows.filter(({ label }) => label === 1);
    expect(await only(good(old), good(better))).toMatchObject({
      verdict: "inconclusive",
      grounds: "too-few-bad",
      labelsNeeded: null,
    });
  });

  test("five items run 100 times are five items, and the answer says so", async () => {
    const runs = (rows: typeof old) =>
      Array.from({ length: 100 }, (_, run) =>
        rows.slice(0, 5).map((row) => ({ ...row, run })),
      ).flat();
    const result = await compareBoth(runs(old), runs(better));
    expect(result.checks[0]).toMatchObject({ verdict: "inconclusive", items: { paired: 5 } });
    expect(compareDocument(result).answer).toMatch(
      /5 labelled items, even when each is run 100 times/,
    );
  });

  test("a check's own margin outranks the flag", async () => {
    const next = gradedRows(ALL, (item) => wrongOn(item % 4 ? 4 : 3)(item));
    expect((await only(old, next)).verdict).toBe("keep");
    expect(
      (await only(old, next, { margin: 0.01, checks: { default: { margin: 0.06 } } })).verdict,
    ).toBe("switch");
  });
});

describe("missing answers", () => {
  const isRight = ({ probability, label }: (typeof old)[number]) =>
    Number(probability! > 0.5) === label;

  test("a failure counts against the grader that failed", async () => {
    const failing = old.map((row, at) => (at % 10 === 1 ? { ...row, probability: null } : row));
    expect((await only(old, failing)).verdict).toBe("keep");
    expect((await only(failing, old)).grounds).toBe("better");
  });

  test("not answering bad items does not lower the share missed", async () => {
    const shy = old.map((row) => (row.label === 0 ? { ...row, probability: null } : row));
    expect((await only(old, shy)).evidence!.metrics.missed.candidate.value).toBe(1);
  });

  test("a candidate that fails on everything is not switched to", async () => {
    const { verdict } = await only(
      old,
      old.map((row) => ({ ...row, probability: null, error: "timeout" })),
    );
    expect(verdict).toBe("keep");
  });

  test("leaving out its hard items earns no switch", async () => {
    const picky = gradedRows(ALL, wrongOn(6)).filter(isRight);
    expect(await only(old, picky)).toMatchObject({
      verdict: "inconclusive",
      grounds: "left-out",
      items: { paired: 760, onlyBaseline: 240, leftOut: 240 },
    });
  });

  test("a switch stands if it can afford what was left out, or a subset was meant", async () => {
    expect((await only(old, better.slice(10))).verdict).toBe("switch");
    expect((await only(old, better.slice(500), { subset: true })).verdict).toBe("switch");
  });

  test("a check that the candidate does not answer is inconclusive", async () => {
    const on = (check: string, rows: typeof old) => rows.map((row) => ({ ...row, check }));
    const { checks, verdict } = await compareBoth(
      [...on("a", old), ...on("b", old)],
      on("a", better),
    );
    expect(checks.map(({ grounds }) => grounds)).toEqual(["better", "not-answered"]);
    expect(verdict).toBe("inconclusive");
  });
});

describe("labels", () => {
  test("in either input alone give the same result as in both", async () => {
    const both = (await only(old, better)).evidence!.metrics;
    expect((await only(unlabelled(old), better)).evidence!.metrics).toEqual(both);
    expect((await only(old, unlabelled(better))).evidence!.metrics).toEqual(both);
  });

  test("that conflict count half, so equal answers stay equal", async () => {
    const corrected = old.map((row, at) =>
      at < 50 ? { ...row, label: Number(row.probability! > 0.5) } : row,
    );
    const { checks, warnings } = await compareBoth(old, corrected);
    expect(checks[0]).toMatchObject({
      items: { conflicts: 6 },
      evidence: { metrics: { agreement: { difference: { value: 0 } } } },
    });
    expectClose(checks[0]!.evidence!.metrics.agreement.baseline.value, 0.883, 1e-12);
    expect(warnings.map(({ code }) => code)).toEqual(["labels-conflict"]);
  });

  test("that mostly conflict give no verdict", async () => {
    const inverted = better.map((row) => ({ ...row, label: 1 - row.label! }));
    expect((await only(old, inverted)).grounds).toBe("conflicting-labels");
  });

  // The old grader is unsure, and wrong, on 3 items in 25. The new one is wrong on 6 others.
  const unsure = old.map((row, at) =>
    wrongOn(3)(at) ? { ...row, probability: row.label ? 0.45 : 0.55 } : row,
  );
  const other = unlabelled(gradedRows(ALL, wrongOn(6, 10)));

  test("from the old grader's band alone give no verdict", async () => {
    const band = unsure.map((row, at) => (wrongOn(3)(at) ? row : { ...row, label: null }));
    expect(await only(band, other)).toMatchObject({
      verdict: "inconclusive",
      grounds: "biased-labels",
    });
  });

  test("from the band and an audit are weighted", async () => {
    const sampled = unsure.map((row, at) => {
      if (wrongOn(3)(at)) return { ...row, sample_rate: 1 };
      return at < 200 ? { ...row, sample_rate: 0.2 } : { ...row, label: null };
    });
    const { verdict, evidence } = await only(sampled, other);
    expectClose(
      evidence!.metrics.agreement,
      { baseline: { value: 0.88 }, candidate: { value: 0.76 } },
      1e-9,
    );
    expect(verdict).toBe("keep");
  });
});

describe("scales", () => {
  const verdicts = (rows: typeof old, [no, yes]: string[]) =>
    rows.map(({ item, probability, label }) => ({
      item,
      predicted: probability! > 0.5 ? yes : no,
      label: label ? yes : no,
    }));

  test("a verdict is compared with a probability", async () => {
    const { verdict, evidence } = await only(verdicts(old, ["fail", "pass"]), better);
    expect(verdict).toBe("switch");
    expectClose(evidence!.metrics.agreement.difference.value, 0.08, 1e-12);
    expect(evidence!.metrics.brier).toMatchObject({
      baseline: { value: null },
      difference: { value: null },
    });
    expect(evidence!.metrics.brier.candidate.value).not.toBeNull();
  });

  test("classes are matched by name, whatever their order and whichever each has seen", async () => {
    const names = ["c", "a", "b"];
    const first = old.map(({ item }, at) => ({
      item,
      predicted: at % 3 === 1 ? "c" : names[at % 3],
      label: at % 3 === 1 ? null : names[at % 3],
    }));
    const second = old.map(({ item }, at) => ({
      item,
      probabilities: Object.fromEntries(
        names.map((name, index) => [name, index === at % 3 ? 0.8 : 0.1]),
      ),
      label: names[at % 3],
    }));
    const { evidence } = await only(first, second);
    expectClose(
      evidence!.metrics.agreement,
      { baseline: { value: 0.667 }, candidate: { value: 1 } },
      1e-12,
    );
  });

  test("against a grader that only passes or fails, a near miss between levels is no error", async () => {
    const levels = old.map(({ item, probability, label }) => ({
      item,
      probabilities:
        probability! > 0.5
          ? { none: 0.1, part: 0.1, full: 0.8 }
          : { none: 0.1, part: 0.8, full: 0.1 },
      label: label ? "full" : "none",
    }));
    const judge = old.map(({ item, probability }) => ({
      item,
      predicted: probability! > 0.5 ? "pass" : "fail",
    }));
    const { evidence } = await only(judge, levels, { pass: "full" });
    expect(evidence!.agreementOn).toBe("pass");
    expectClose(
      evidence!.metrics.agreement,
      { baseline: { value: 0.88 }, candidate: { value: 0.88 } },
      1e-12,
    );
  });

  test("a rating with no verdict of its own is cut where it does best", async () => {
    const ratings = old.map(({ item, probability, label }) => ({
      item,
      rating: probability! > 0.5 ? 5 : 2,
      label: label ? "yes" : "no",
    }));
    const { verdict, evidence } = await only(ratings, better);
    expectClose(evidence!.metrics.agreement.baseline.value, 0.88, 1e-12);
    expect(verdict).toBe("switch");
  });

  test("a sharp but shifted grader is recognised", async () => {
    const shifted = better.map((row) => ({
      ...row,
      probability: row.probability! > 0.5 ? 0.95 : 0.7,
    }));
    const { verdict, evidence } = await only(old, shifted);
    expect([verdict, evidence!.shifted, evidence!.candidate.bestCut]).toEqual(["keep", true, 0.95]);
    expectClose(evidence!.metrics.agreementAtCut.candidate.value, 0.96, 1e-12);
  });
});

test("cost, latency and steadiness", async () => {
  const runs = [0, 1].flatMap((run) =>
    old.slice(0, 10).map((row, at) => ({
      ...row,
      run,
      probability: at === 0 && run === 1 ? 0.3 : 0.9,
      cost_usd: 0.002,
      latency_ms: 100 * (at + 1),
    })),
  );
  const { cost, steadiness } = (await only(old.slice(0, 10), runs, { reviewCost: 3 })).evidence!
    .candidate;
  // Ten labels certify no line, so every item is reviewed.
  expectClose(
    cost,
    { usdPerDecision: 0.002, medianLatencyMs: 500, slowLatencyMs: 1000, usdPerThousand: 3002 },
    1e-9,
  );
  expectClose(
    steadiness,
    { items: 10, flipped: 1, spread: 0.6 / Math.SQRT2 / 10, flipChance: { value: 0.1 } },
    1e-12,
  );
});

describe("who is compared", () => {
  const from = (grader: string, rows: typeof old) => rows.map((row) => ({ ...row, grader }));
  const table = [
    ...from("owl", old),
    ...from("kestrel", better),
    ...from("wren", gradedRows(ALL, wrongOn(7))),
  ];

  test("several candidates give one table, in any row order", async () => {
    const result = await compare(table, { baseline: "owl" });
    expect(result.checks.map(({ candidate, verdict }) => [candidate.name, verdict])).toEqual([
      ["kestrel", "switch"],
      ["wren", "keep"],
    ]);
    expect(await compare(table.toReversed(), { baseline: "owl" })).toEqual(result);
    expect((await compare(table, { baseline: "owl", candidate: "wren" })).checks).toHaveLength(1);
  });

  test.each([
    [() => compare(table), /Say which is the old grader/],
    [() => compare(table, { baseline: "hawk" }), /Name one of "kestrel", "owl", "wren"/],
    [() => compare(old), /nothing to compare/],
    [() => compare(old, gradedRows([1000, 1010], wrongOn(1))), /no item in common/],
    [
      () => compare([{ probability: 0.9, label: 1 }], [{ probability: 0.9, label: 1 }]),
      /rows without an item cannot be paired/,
    ],
    [
      () =>
        compare(
          [{ probability: 0.9, label: 1, count: 5 }],
          [{ probability: 0.9, label: 1, count: 5 }],
        ),
      /a table of counts cannot be paired/,
    ],
  ])("refusal %#", async (run, message) => {
    await expect(run()).rejects.toThrow(message);
  });
});

test("failing everything earns no switch, even where nearly all items are bad", async () => {
  const answers = (probabilityOf: (good: boolean, item: number) => number) =>
    Array.from({ length: 1000 }, (_, item) => {
      const good = item % 20 === 0;
      return { item, probability: probabilityOf(good, item), label: Number(good) };
    });
  const old = answers((good, item) => (good === (item % 9 === 1) ? 0.1 : 0.9));
  const { checks } = await compare(
    old,
    answers(() => 0.01),
  );
  expect(checks[0]).toMatchObject({ verdict: "inconclusive", grounds: "blocks-more" });
});
