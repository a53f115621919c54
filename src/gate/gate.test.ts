import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { thresholds } from "../analysis/thresholds/thresholds.js";
import type { GateOptions } from "../model/options/gate.js";
import type { Policy } from "../model/policy.js";
import { fingerprintOf } from "../model/suite.js";
import { scratch } from "../testing/cli.js";
import { jsonLines } from "../testing/gate.js";
import { gate, runGate } from "./gate.js";
import { readQueue } from "./queue.js";
import { storeJudgements } from "./store.js";

const lines = { failBelow: 0.2, passAt: 0.9 };
const policy: Policy = { format: 1, checks: { scope: lines } };
const twoChecks: Policy = { format: 1, checks: { scope: lines, tone: lines } };
const row = (probability: unknown, more: object = {}) => ({
  item: "a",
  check: "scope",
  probability,
  state: "the diff",
  ...more,
});

type Options = Partial<GateOptions>;

async function decisions(rows: object[], options: Options = {}) {
  const { decision, items } = await gate(rows, { policy, ...options });
  return [decision, ...items.map((item) => `${item.item} ${item.decision}`)].join(", ");
}

describe("never passes by accident", () => {
  test("a rating far off the scale of the labelled ones", async () => {
    const rated = await thresholds({ rating: [1, 5], label: ["fail", "pass"], count: [200, 200] });
    const rows = [5, 95].map((rating) => ({ item: `rated-${rating}`, rating }));
    expect(await decisions(rows, { policy: rated })).toBe("review, rated-5 pass, rated-95 review");
  });

  test("a missing check, or no input", async () => {
    expect(await decisions([row(1)], { policy: twoChecks })).toBe("review, a review");
    await expect(decisions([])).rejects.toThrow("no rows");
  });

  test("an edited question", async () => {
    const checks = { scope: { question: "In scope?" } };
    const pinned: Policy = {
      format: 1,
      checks: { scope: { ...lines, fingerprint: fingerprintOf({ checks }, "scope") } },
    };
    expect(await decisions([row(1)], { policy: pinned, checks })).toBe("pass, a pass");
    const edited = { scope: { question: "Out of scope?" } };
    expect(await decisions([row(1)], { policy: pinned, checks: edited })).toBe("review, a review");
    expect(await decisions([row(1, { rubric: "r-000000000000" })], { policy: pinned })).toBe(
      "review, a review",
    );
  });

  test("a skipped row, whether it was an item's only answer or one repeat", async () => {
    const rows = [row(1), row(1.4, { item: "b" }), row(1, { item: "c" }), row("?", { item: "c" })];
    expect(await decisions(rows, { skipInvalid: true })).toBe("review, a pass, b review, c review");
  });

  test("a skipped line that names no item", async () => {
    const file = join(
      scratch({ "in.jsonl": `${jsonLines([row(1)])}{"item":"b","prob\n` }),
      "in.jsonl",
    );
    expect(await gate(file, { policy, skipInvalid: true })).toMatchObject({
      decision: "review",
      unreadRows: 1,
    });
  });

  test("a row with a label or a count of 0 and no answer", async () => {
    const rows = [
      row(1, { grader: "g" }),
      row(null, { item: "b", label: "yes" }),
      row(0, { item: "c", count: 0 }),
    ];
    expect(await decisions(rows)).toBe("fail, a pass, b review, c fail");
  });

  test("--where picks answers or whole items, and hides no row", async () => {
    const rows = [
      row(1, { version: "1" }),
      row(0, { version: "2" }),
      row(1, { item: "b", version: "2" }),
    ];
    expect(await decisions(rows, { where: { version: "1" } })).toBe("review, a pass, b review");
    expect(await decisions(rows, { where: { item: "b" } })).toBe("pass, b pass");
    expect(await decisions([row(1, { run: 1 }), row(0, { run: 2 })], { where: { run: "1" } })).toBe(
      "fail, a fail",
    );
    await expect(decisions(rows, { where: { item: "z" } })).rejects.toThrow("leaves no item");
    await expect(decisions(rows, { where: { aera: "x" } })).rejects.toThrow("no such column");
  });

  test("options with nothing to say which pass, or lines on another scale", async () => {
    const choice = [{ item: "a", check: "scope", probabilities: { x: 0.95, y: 0.03, z: 0.02 } }];
    await expect(decisions(choice)).rejects.toThrow("--pass");
    expect(await decisions(choice, { pass: "x" })).toBe("pass, a pass");
    const accepting: Policy = {
      format: 1,
      checks: { scope: { failBelow: null, passAt: null, acceptAt: 0.5 } },
    };
    await expect(decisions([row(1)], { policy: accepting })).rejects.toThrow("--pass");
    await expect(decisions([{ item: "a", check: "scope", rating: 2 }])).rejects.toThrow(
      "go above 1",
    );
  });

  test("a --pass meant for the graders does not invert the tests", async () => {
    const both: Policy = { format: 1, checks: { scope: lines, tests: { type: "deterministic" } } };
    const rows = [row(0), { item: "a", check: "tests", predicted: false }];
    expect(await decisions(rows, { policy: both, pass: "no" })).toBe("fail, a fail");
  });
});

describe("labels", () => {
  /** A store in which raters have labelled what these rows queue, in turn. */
  async function storeWith(
    rows: object[],
    given: [rater: string, label: string | null][],
    options: Options = {},
  ) {
    const [entry] = (await runGate(rows, { policy, ...options })).wanted;
    const store = join(scratch(), "labels.jsonl");
    for (const [rater, label] of given)
      storeJudgements(store, [{ entry: entry!, rater, label, note: "" }]);
    return store;
  }
  const labelFile = (labels: object[]) =>
    join(scratch({ "l.jsonl": jsonLines(labels) }), "l.jsonl");

  test.each([
    ["pass", [["ann", "yes"]]],
    ["fail", [["ann", "no"]]],
    [
      "fail",
      [
        ["ann", "yes"],
        ["Ann", "no"],
      ],
    ],
    [
      "review",
      [
        ["ann", "yes"],
        ["ann", null],
      ],
    ],
    [
      "review",
      [
        ["ann", "no"],
        ["bo", "yes"],
      ],
    ],
    [
      "pass",
      [
        ["ann", "no"],
        ["bo", "yes"],
        ["cy", "yes"],
      ],
    ],
  ])("a review becomes %s after %j, from the store or --labels", async (expected, given) => {
    const store = await storeWith([row(0.5)], given as never);
    for (const options of [{ store }, { labels: store }, { store, labels: store }])
      expect(await decisions([row(0.52)], options)).toBe(`${expected}, a ${expected}`);
  });

  test("hold only for that content and rubric", async () => {
    const checks = { scope: { question: "In scope?" } };
    const store = await storeWith([row(0.5)], [["ann", "yes"]], { checks });
    const decide = (rows: object[], options = {}) => decisions(rows, { store, checks, ...options });
    expect(await decide([row(0.5)])).toBe("pass, a pass");
    expect(await decide([row(0.5, { state: "a new diff" })])).toBe("review, a review");
    const both = [row(0.5), row(0.5, { state: "a new diff" })];
    for (const rows of [both, both.toReversed()])
      expect(await decide(rows)).toBe("review, a review");
    expect(await decide([row(0.5, { rubric: "v2" })])).toBe("review, a review");
    expect(await decide([row(0.5)], { checks: { scope: { question: "Tidy?" } } })).toBe(
      "review, a review",
    );
  });

  test("with no content, hold only for the answer that was queued", async () => {
    const store = await storeWith([row(0.5, { state: null })], [["ann", "yes"]]);
    expect(await decisions([row(0.5, { state: null })], { store })).toBe("pass, a pass");
    expect(await decisions([row(0.6, { state: null })], { store })).toBe("review, a review");
  });

  test("never override a fail, and a failed review is not regraded away", async () => {
    expect(
      await decisions([row(0.1)], { store: await storeWith([row(0.5)], [["ann", "yes"]]) }),
    ).toBe("fail, a fail");
    expect(
      await decisions([row(0.9)], { store: await storeWith([row(0.89)], [["ann", "no"]]) }),
    ).toBe("fail, a fail");
  });

  test("from the audit block nothing", async () => {
    const store = await storeWith([row(1)], [["ann", "no"]], { auditRate: 1 });
    const { decision, warnings } = await gate([row(1)], { policy, store });
    expect([decision, warnings.map(({ code }) => code)]).toEqual(["pass", ["labels-contradict"]]);
  });

  test("made by hand go by name, unless there is content, a rubric or a model behind them", async () => {
    const label = { item: "a", label: "TRUE" };
    const bare = row(0.5, { state: null });
    expect(await decisions([bare], { labels: labelFile([label]) })).toBe("pass, a pass");
    for (const [answer, given] of [
      [row(0.5), label],
      [{ ...bare, rubric: "v2" }, label],
      [bare, { ...label, rubric: "v1" }],
      [bare, { ...label, label_source: "model" }],
    ] as const)
      expect(await decisions([answer], { labels: labelFile([given]) })).toBe("review, a review");
  });

  test("beside the answers settle nothing, nor does any label stand in for a program", async () => {
    expect(await decisions([row(0.5, { label: "yes" })], { set: { label: "yes" } })).toBe(
      "review, a review",
    );
    const tests: Policy = { format: 1, checks: { scope: { type: "deterministic" } } };
    const labels = labelFile([{ item: "a", check: "scope", label: "pass" }]);
    expect(
      await decisions([row(null, { state: null, error: "crashed" })], { policy: tests, labels }),
    ).toBe("review, a review");
  });
});

describe("the queue", () => {
  const many = (score: (index: number) => number) =>
    Array.from({ length: 2000 }, (_, index) => row(score(index), { item: `i${index}` }));

  test("audits 5% of the items, whatever their scores, and each entry has its true chance", async () => {
    const mixed = await runGate(
      many((index) => [0, 0.5, 1][index % 3]!),
      { policy },
    );
    const passing = await runGate(many(() => 1).reverse(), { policy });
    const audited = passing.wanted.map(({ item }) => item);
    // Binomial(2000, 0.05) has mean 100 and standard deviation 9.7.
    expect(Math.abs(audited.length - 100)).toBeLessThan(30);
    expect(passing.result.decision).toBe("pass");
    const expected = many(() => 0).flatMap(({ item }, index) =>
      index % 3 === 1 ? `${item} 1` : audited.includes(item) ? `${item} 0.05` : [],
    );
    expect(mixed.wanted.map(({ item, sample_rate }) => `${item} ${sample_rate}`).sort()).toEqual(
      expected.sort(),
    );
  });

  test("takes a band check of a failed item, once, and again only for new content", async () => {
    const queue = join(scratch(), "queue.jsonl");
    const run = (more = {}) =>
      gate([row(0.5, more), row(0, { check: "tone" })], { policy: twoChecks, queue, auditRate: 0 });
    await run();
    await run({ probability: 0.51 });
    expect(readQueue(queue)).toMatchObject([
      { item: "a", check: "scope", reason: "band", sample_rate: 1 },
    ]);
    await run({ state: "revised" });
    expect(readQueue(queue)).toHaveLength(2);
  });

  test("takes the text from --items, where the answers hold only its hash", async () => {
    const items = join(scratch({ "items.csv": "ID,body\na,the diff\nb,another\n" }), "items.csv");
    const queued = async (state_hash: string) =>
      (await runGate([row(0.5, { state: null, state_hash })], { policy, items, content: "body" }))
        .wanted[0]!;
    const [first, revised] = [await queued("s-1"), await queued("s-2")];
    expect(first.content).toEqual([{ name: "body", text: "the diff" }]);
    expect(revised.content_hash).not.toBe(first.content_hash);
  });

  test("shows an item's parts, but not a column that holds the grader's answer", async () => {
    const answer = {
      item: "a",
      check: "scope",
      response: { p: 0.5 },
      state: { task: "t", diff: "+x" },
    };
    const { wanted } = await runGate([answer], { policy, map: { probability: "response.p" } });
    expect(wanted[0]!.content).toEqual([
      { name: "task", text: "t" },
      { name: "diff", text: "+x" },
    ]);
  });
});

test("a policy and a label store in format 1 still decide as they did", async () => {
  const fixture = (name: string) => join(import.meta.dirname, "fixtures", name);
  const options = { policy: fixture("policy-format-1.json") };
  const outcomes = async (more = {}) =>
    (await gate(fixture("answers.csv"), { ...options, ...more })).items.map(
      ({ decision }) => decision,
    );
  expect(await outcomes()).toEqual(["pass", "review", "fail"]);
  expect(await outcomes({ store: fixture("labels-format-1.jsonl") })).toEqual([
    "pass",
    "fail",
    "fail",
  ]);
  expect(readQueue(fixture("queue-format-1.jsonl"))).toHaveLength(4);
});
