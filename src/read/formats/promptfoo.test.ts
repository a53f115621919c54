import { expect, test } from "vitest";
import { exportRows } from "../../testing/export-rows.js";

const byJev = (metric: string, answer: object, type = "llm-rubric") => ({
  assertion: { type, metric, provider: "typesafe:jev-latest" },
  pass: true,
  score: 0.5,
  metadata: { typesafe: { model: "jev-1.14.0", answer } },
});
const noul = { type: "noul", noul: 0.8 };
const human = { assertion: { type: "human" }, pass: false, score: 0 };
const contains = (pass: boolean) => ({ assertion: { type: "contains", value: "x" }, pass });
const result = (componentResults: object[], more = {}) => ({
  testIdx: 0,
  promptIdx: 0,
  vars: {},
  provider: { id: "model-under-test" },
  latencyMs: 900,
  metadata: { id: "a", truth: "yes" },
  gradingResult: { pass: false, score: 0, componentResults },
  ...more,
});

test("a document and its lines give the grader's own answer, with nothing of the model under test", () => {
  const line = result([byJev("ok", noul)]);
  for (const record of [line, { results: { version: 3, results: [line] } }]) {
    const { rows } = exportRows([record]);
    expect(rows).toMatchObject([
      { item: "a", check: "ok", grader: "jev", version: "jev-1.14.0", answer: noul },
    ]);
    expect(rows[0]!.latency_ms).toBeUndefined();
  }
});

test("a grader's error is a failure, and an honest 0 is a rating", () => {
  const zero = (metric: string, more: object) => ({
    assertion: { type: "llm-rubric", metric },
    score: 0,
    ...more,
  });
  const { rows } = exportRows([
    result([
      zero("flagged", { reason: "boom", metadata: { graderError: true } }),
      zero("older", { reason: "API error: 500" }),
      zero("honest", { reason: "The reply is wrong." }),
    ]),
  ]);
  expect(rows.map(({ error, rating }) => error ?? rating)).toEqual(["boom", "API error: 500", 0]);
});

test("under not-, yes and high levels are the bad outcome", () => {
  const score = { type: "score", probabilities: [0.1, 0.9], legend: ["calm", "rude"] };
  const components = [byJev("a", noul, "not-llm-rubric"), byJev("b", score, "not-llm-rubric")];
  expect(exportRows([result(components)]).rows).toMatchObject([
    { answer: noul, pass: "no" },
    { levels: ["rude", "calm"], probabilities: [0.9, 0.1] },
  ]);
});

test("a set's children count once, and assertions that share a metric stay apart", () => {
  const set = { componentResults: [contains(true)], metadata: { assertionSet: {} } };
  const shared = (value: string) => ({
    assertion: { type: "g-eval", metric: "m", value },
    score: 1,
  });
  const { rows } = exportRows([result([set, contains(true), shared("p"), shared("q")])]);
  expect(rows.map(({ check }) => check)).toEqual(["contains: x", "m (g-eval: p)", "m (g-eval: q)"]);
});

test("each prompt's output is an item, as is each of two tests with one name", () => {
  const itemsOf = (other: object) =>
    exportRows([result([contains(true)]), result([contains(true)], other)]).rows.map(
      ({ item }) => item,
    );
  expect(itemsOf({ promptIdx: 1 })).toEqual(["a/0", "a/1"]);
  expect(itemsOf({ testIdx: 1 })).toEqual(["a#0", "a#1"]);
});

test("a test that was never graded fails each of its checks", () => {
  const testCase = { assert: [{ type: "llm-rubric", metric: "ok" }] };
  const { rows } = exportRows([result([], { gradingResult: null, error: "down", testCase })]);
  expect(rows).toMatchObject([{ check: "ok", error: "not graded: down" }]);
});

test("a person's rating labels a check only when no other can have decided it", () => {
  const labelsOf = (other: object, role?: "labels") =>
    exportRows([result([byJev("ok", noul), other, human])], role && { role })
      .rows.filter(({ label }) => label)
      .map(({ check, label }) => [check, label]);
  expect(labelsOf(contains(true))).toEqual([["ok", "fail"]]);
  expect(labelsOf(contains(false))).toEqual([]);
  expect(labelsOf(byJev("other", noul))).toEqual([]);
  expect(labelsOf(byJev("other", noul), "labels")).toEqual([[undefined, "fail"]]);
});

test("in CSV, a 0 beside an error is a failure, and several prompts are refused", () => {
  const row = (reason: string) => ({
    Description: reason,
    "[a] p": "",
    Status: "FAIL",
    "Named Scores": "",
    "Metric: ok": "0.00",
    "Grader Reason": reason,
  });
  expect(exportRows([row("API error: 500"), row("Wrong.")]).rows).toMatchObject([
    { error: "API error: 500" },
    { rating: "0.00" },
  ]);
  expect(() => exportRows([{ ...row(""), "[b] p": "" }])).toThrow(/Export JSON/);
});

test("a failure that names no grader counts against the one that answered the rest", () => {
  const failed = {
    assertion: { type: "llm-rubric", metric: "ok" },
    metadata: { graderError: true },
  };
  const { rows } = exportRows([result([failed]), result([byJev("ok", noul)], { testIdx: 1 })]);
  expect(rows.map(({ grader }) => grader)).toEqual(["jev", "jev"]);
});
