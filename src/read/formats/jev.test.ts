import { expect, test } from "vitest";
import { exportRows } from "../../testing/export-rows.js";

const ok = { type: "noul", noul: 0.9 };
const response = { model: "jev-1.14.0", answers: { ok } };

test.each([
  { id: "a", ...response },
  { id: "a", model: "jev-latest", response },
  { item: "a", success: true, result: { result: response } },
  { id: "batch_req_1", custom_id: "a", response: { status_code: 200, body: response } },
])("the item and the version that answered are found in %j", (call) => {
  expect(exportRows([call])).toMatchObject({
    format: "jev",
    rows: [{ item: "a", check: "ok", grader: "jev", version: "jev-1.14.0", answer: ok }],
  });
});

test("Vercel's confidence and legend are put back", () => {
  const { rows } = exportRows([
    {
      answers: { depth: { type: "score", score: 0.7, probabilities: { 0: 0.3, 1: 0.7 } } },
      providerMetadata: { typesafe: { confidence: { depth: 0.4 }, legend: { depth: ["a", "b"] } } },
      response: { modelId: "jev-1.13.0" },
    },
  ]);
  expect(rows).toMatchObject([
    { version: "jev-1.13.0", answer: { confidence: 0.4, legend: ["a", "b"] } },
  ]);
});

test("OpenAI's list is named by position where it has no names, and cost is shared", () => {
  const answers = [{ type: "predicate", name: "ok", probability: 0.2 }, { type: "refusal" }];
  const { rows } = exportRows([{ model: "m", answers, usage: { cost: 0.5 } }]);
  expect(rows.map(({ check, cost_usd }) => [check, cost_usd])).toEqual([
    ["ok", 0.25],
    ["question 2", 0.25],
  ]);
});

test("a failed call and an unanswered question are failures, and a box is set aside", () => {
  const { rows, skipped } = exportRows([
    { id: "a", ...response, answers: { ok, where: { type: "box" } } },
    { id: "b", labels: { ok: "no" }, response: { detail: { message: "overloaded" } } },
    { id: "c", request: { questions: { ok: { type: "noul" } } }, response: { answers: {} } },
  ]);
  expect(rows.slice(1)).toMatchObject([
    { item: "b", check: "ok", grader: "jev", error: "overloaded", label: "no" },
    { item: "c", check: "ok", grader: "jev", error: "the call has no answer" },
  ]);
  expect(skipped).toEqual(["an answer of type box"]);
});

test("labels go by question, and one label for several questions is asked about", () => {
  const two = { ...response, answers: { ok, toString: ok } };
  const labelsOf = (call: object) => exportRows([call]).rows.map(({ label }) => label);
  expect(labelsOf({ ...two, labels: { ok: 0 } })).toEqual([0, undefined]);
  expect(labelsOf({ ...response, label: "yes" })).toEqual(["yes"]);
  expect(() => labelsOf({ ...two, label: "yes" })).toThrow(/several questions/);
});

test("a row that states its own answer is no log, and a mapped answer is one row", () => {
  expect(() => exportRows([{ prob: 0.4, response }])).toThrow(/not recognised/);
  const two = { ...response, answers: { ok, other: ok } };
  const options = { map: "probability=answers.ok.noul" };
  expect(exportRows([{ ...two, label: 1 }, { error: "down" }], { options }).rows).toMatchObject([
    { version: "jev-1.14.0", label: 1 },
    { error: "down" },
  ]);
});
