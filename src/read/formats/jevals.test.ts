import { expect, test } from "vitest";
import { exportRows } from "../../testing/export-rows.js";

const read = (...results: object[]) =>
  exportRows(results.map((one, index) => ({ index, results: { c: { passed: null, ...one } } })));

test("where the score is 1 minus the probability, yes is bad, even at one half", () => {
  expect(
    read({ score: 0.5, probability: 0.5 }, { score: 0.9, probability: 0.1 }).rows,
  ).toMatchObject([
    { item: 0, probability: 0.5, pass: "no" },
    { item: 1, probability: 0.1, pass: "no" },
  ]);
  expect(read({ score: 0.9, probability: 0.9 }).rows[0]!.pass).toBeUndefined();
});

test("a score that combines several questions is a rating", () => {
  const { rows } = read({ score: 0.9, probability: 0.9 }, { score: 0.6, probability: 0.9 });
  expect(rows.map(({ rating }) => rating)).toEqual([0.9, 0.6]);
});

test("acceptable options are recovered from the scores, even one that was never the answer", () => {
  const chose = (answer: string, a: number, b: number, c: number) => ({
    answer,
    score: a + b,
    passed: answer !== "c",
    evidence: { probabilities: { a, b, c } },
  });
  const { rows } = read(chose("a", 0.7, 0.2, 0.1), chose("c", 0.1, 0.3, 0.6));
  expect(rows[1]).toMatchObject({ pass: ["a", "b"], answer: { type: "choice", choice: "c" } });
});

test("levels keep their distribution; errors fail; skipped checks are set aside", () => {
  const evidence = { level: 1, probabilities: { 0: 0.2, 1: 0.8 } };
  const { rows, skipped } = read(
    { error: "429", score: 0 },
    { skipped: true },
    { score: 0.8, evidence },
  );
  expect(rows).toMatchObject([
    { error: "429" },
    { answer: { probabilities: evidence.probabilities } },
  ]);
  expect(skipped).toHaveLength(1);
});

test("the flat form is read from text", () => {
  const flat = {
    index: "0",
    "leak.score": "0.9",
    "leak.passed": "True",
    "leak.answer": "",
    "leak.p": "0.1",
  };
  expect(exportRows([flat]).rows).toMatchObject([
    { check: "leak", probability: "0.1", pass: "no" },
  ]);
});
