import { describe, expect, test } from "vitest";
import { convert } from "../../analysis/convert.js";
import { applyMaps } from "../../analysis/recalibrate/apply.js";
import { runGate } from "../../gate/gate.js";
import { gate, recalibrate, report, thresholds } from "../../index.js";
import { saved } from "../../testing/containers.js";
import { jsonLines } from "../../testing/gate.js";
import { PLAIN, type Row, rowsOf } from "../../testing/sturdy/suites.js";

const said = (chance: number, from = 0.5) => (chance >= from ? "yes" : "no");

/** Ways to write P(yes), the options that explain them, and an answer that misleads without. */
const WRITINGS: [string, (chance: number) => Row, object, number][] = [
  ["percentages", (p) => ({ probability: 100 * p }), { numbers: "percent" }, 0.01],
  [
    "logits",
    (p) => ({ probability: Math.log((p + 1e-12) / (1 - p + 1e-12)) }),
    { numbers: "logits" },
    0.72,
  ],
  ["P(yes) beside a strict verdict", (p) => ({ probability: p, predicted: said(p, 0.9) }), {}, 0.8],
  [
    "the chance of a strict verdict",
    (p) => ({ probability: p >= 0.9 ? p : 1 - p, predicted: said(p, 0.9) }),
    { probabilityIs: "predicted" },
    0.8,
  ],
  [
    "a concentration",
    (p) => ({ confidence: Math.abs(2 * p - 1), predicted: said(p) }),
    { confidenceIs: "concentration" },
    0.8,
  ],
];

describe.each(WRITINGS)("answers written as %s", (_, write, options, chance) => {
  const labelled = rowsOf(PLAIN, 1).flatMap(({ item, probability, label }) => [
    { item, check: "odd", label, ...write(probability as number) },
  ]);
  const fresh = [{ item: "new", check: "odd", ...write(chance) }];

  test("are read by the gate as the policy's were, also once converted", async () => {
    const policy = await thresholds(labelled, options);
    const { rows } = await convert([...labelled, ...fresh], options);
    for (const input of [fresh, rows.filter(({ item }) => item === "new")]) {
      const { items } = await gate(input, { policy });
      expect(items[0]!.checks[0]!.score).toBeCloseTo(chance, 6);
    }
  });

  test("are read for a map as the fitted ones were", async () => {
    const { format, maps } = await recalibrate(labelled, { ...options, method: "platt" });
    const plain = await applyMaps(
      [{ item: "new", check: "odd", probability: chance, kind: "binary", pass: "yes", grader: "" }],
      { format, maps },
    );
    const { rows } = await applyMaps(fresh, { format, maps });
    expect(rows[0]!.probability).toBeCloseTo(plain.rows[0]!.probability as number, 6);
  });
});

test("each check keeps its own way of writing numbers, and its positive class", async () => {
  const labelled = (check: string, scale: number, yes: string, no: string) =>
    rowsOf(PLAIN, 1).map(({ item, probability, label }) => ({
      item,
      check,
      probability: scale * (probability as number),
      label: label === "yes" ? yes : no,
    }));
  const first = await thresholds(labelled("percent", 100, "yes", "no"), { numbers: "percent" });
  const policy = await thresholds(labelled("zero", 1, "0", "1"), { positive: "0", policy: first });
  const fresh = [
    { item: "a", check: "percent", probability: 1 },
    { item: "a", check: "zero", probability: 0.95 },
  ];
  const { items } = await gate(fresh, { policy });
  expect(items[0]!.checks.map(({ score }) => score)).toEqual([0.01, 0.05]);
});

test.each([
  ["its text", (state: string) => ({ state }), {}],
  ["a hash of its own", (content_hash: string) => ({ content_hash }), {}],
  ["the hash that grade writes", (state_hash: string) => ({ state_hash }), { items: "texts" }],
])("a label serves only the revision that it was given for, known by %s", async (_, of, apart) => {
  const answers = (text: string) => [
    { item: "kept", probability: 0.5, ...of("same") },
    { item: "revised", probability: 0.5, ...of(text) },
  ];
  const texts = saved("texts.csv", "item,state\nkept,one\nrevised,two\n");
  const policy = { format: 1, checks: { default: { failBelow: 0.1, passAt: 0.9 } } } as const;
  const { wanted } = await runGate(answers("old"), {
    policy,
    ...("items" in apart && { items: texts }),
  });
  const lines = wanted.map(({ item, content_hash }) => ({ item, content_hash, label: "yes" }));
  const labels = saved("labels.jsonl", jsonLines(lines));
  const labelled = async (text: string) =>
    (await report(answers(text), { labels })).groups[0]!.labelled;
  expect([await labelled("old"), await labelled("new")]).toEqual([2, 1]);
});
