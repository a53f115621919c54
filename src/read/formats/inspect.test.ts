import { expect, test } from "vitest";
import { exportRows } from "../../testing/export-rows.js";
import { inspectRecords } from "./inspect-archive.js";

const header = { version: 2, eval: { task: "t", model: "under-test" } };
const rowsOf = (...samples: object[]) =>
  exportRows([{ ...header, samples: samples.map((one, id) => ({ id, epoch: 1, ...one })) }]).rows;
const scored = (value: unknown, more = {}) => ({ scores: { judge: { value, ...more } } });

test("letters are verdicts, until partial credit makes them a rating", () => {
  const verdicts = rowsOf(scored("C"), scored("I"), scored("N"));
  expect(verdicts.map(({ predicted }) => predicted)).toEqual(["pass", "fail", "fail"]);
  const ratings = rowsOf(scored("C"), scored("P"), scored("I"));
  expect(ratings.map(({ rating }) => rating)).toEqual([1, 0.5, 0]);
});

test("NaN, an unparsed grade and a sample that errored are failures", () => {
  const rows = rowsOf(
    scored(Number.NaN),
    scored("I", { explanation: "Grade not found in model output: hm" }),
    { error: { message: "crash" } },
  );
  expect(rows.map(({ check, error }) => [check, typeof error])).toEqual(
    Array(3).fill(["judge", "string"]),
  );
});

test("an object gives a check for each key, unless it is a typed answer", () => {
  expect(rowsOf(scored({ a: 0.2, b: true }))).toMatchObject([
    { check: "judge.a", rating: 0.2 },
    { check: "judge.b", predicted: true },
  ]);
  expect(rowsOf(scored({ type: "noul", noul: 0.2 }))).toMatchObject([{ answer: { noul: 0.2 } }]);
});

test("an edit is a label, and the grader keeps its own value", () => {
  const provenance = { author: "r1" };
  const history = [{ value: "I" }, { value: "C", provenance }, { value: "UNCHANGED", provenance }];
  expect(rowsOf(scored("C", { history }))).toMatchObject([
    { label: "pass", rater: "r1" },
    { predicted: "fail" },
  ]);
  const created = scored("C", { history: [{ value: "C", provenance }] });
  expect(() => rowsOf(created)).toThrow(/no grader's answers/);
});

test("the grader is the model called in the scorer's span", () => {
  const call = (model: string) => ({ event: "model", model, output: { model: `${model}-1` } });
  const span = (name: string) => ({ event: "span_begin", type: "scorer", name });
  const events = [call("under-test"), span("judge"), call("owl"), span("other"), call("kite")];
  expect(rowsOf({ ...scored("C"), events })).toMatchObject([{ grader: "owl", version: "owl-1" }]);
  expect(rowsOf({ ...scored("C"), events: events.slice(0, 2) })[0]!.grader).toBeUndefined();
});

test("an unfinished, chunked archive gives its samples with their metadata and events in order", async () => {
  const entries = new Map<string, unknown>([
    ["_journal/start.json", header],
    ["summaries.json", [{ id: 9 }]],
    ["samples/a_epoch_1/sample.json", { id: "a" }],
    ["samples/a_epoch_1/metadata.json", { truth: 1 }],
    ["samples/a_epoch_1/events/10.json", [{ at: 10 }]],
    ["samples/a_epoch_1/events/2.json", [{ at: 2 }]],
  ]);
  const archive = { names: [...entries.keys()], json: async (name: string) => entries.get(name) };
  const samples = [];
  for await (const record of inspectRecords(archive)) samples.push(record.samples);
  expect(samples.flat()).toEqual([
    { id: "a", metadata: { truth: 1 }, events: [{ at: 2 }, { at: 10 }] },
  ]);
});
