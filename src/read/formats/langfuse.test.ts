import { expect, test } from "vitest";
import { exportRows } from "../../testing/export-rows.js";

const score = (source: string, more = {}) => ({
  traceId: "t",
  name: "ok",
  source,
  dataType: "NUMERIC",
  value: 0.7,
  userId: "customer",
  ...more,
});

test("evaluators answer and annotators label, under another name if the user says so", () => {
  const human = score("ANNOTATION", { name: "ok-human", value: 0, authorUserName: "r1" });
  const { rows } = exportRows([score("EVAL"), human], { options: { labelsFor: "ok=ok-human" } });
  expect(rows).toMatchObject([
    { item: "t", check: "ok", rating: 0.7 },
    { item: "t", check: "ok", label: 0, rater: "r1" },
  ]);
});

test("scores sent by API are never pooled with an evaluator's, and are labels only if declared", () => {
  const scores = [score("EVAL"), score("API")];
  expect(new Set(exportRows(scores).rows.map(({ grader }) => grader)).size).toBe(2);
  expect(exportRows(scores, { role: "labels" }).rows).toEqual([]);
  const declared = exportRows(scores, { role: "labels", options: { apiScores: "labels" } });
  expect(declared.rows).toMatchObject([{ source: "API", label: 0.7, rater: undefined }]);
});

test("the blob export, the API's pages and version 3 are read alike", () => {
  const shared = { name: "tone", source: "EVAL", timestamp: '"2027-01-01T00:00:00Z"' };
  const subject = { kind: "observation", id: "o", traceId: "t" };
  const forms = [
    {
      ...shared,
      trace_id: "t",
      observation_id: "o",
      data_type: "CATEGORICAL",
      value: 0,
      string_value: "warm",
    },
    { data: [{ ...shared, subject, dataType: "CATEGORICAL", value: "warm" }], meta: {} },
  ];
  for (const form of forms) {
    expect(exportRows([form]).rows).toMatchObject([
      { item: "t/o", predicted: "warm", time: "2027-01-01T00:00:00Z" },
    ]);
  }
});

test("text is set aside", () => {
  expect(exportRows([score("EVAL", { dataType: "TEXT" })]).skipped).toEqual([
    "a score of type TEXT",
  ]);
});

test("mapping the value as a probability does not make a person's value an answer", () => {
  const options = { map: "probability=value" };
  const { rows } = exportRows([score("EVAL"), score("ANNOTATION")], { options });
  expect(rows.map(({ value, rating }) => [value, rating])).toEqual([
    [0.7, undefined],
    [undefined, undefined],
  ]);
});
