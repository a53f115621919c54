import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { calibrantJson, projectRoot, scratch } from "../../testing/cli.js";

/** The grader is right about three of the four pairs of a good and a bad item: AUROC 0.75. */
const ITEMS = [
  { id: "a", score: 0.9, good: true },
  { id: "b", score: 0.4, good: true },
  { id: "c", score: 0.6, good: false },
  { id: "d", score: 0, good: false },
];
const lines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join("\n");

const phoenix = ITEMS.flatMap(({ id, score, good }) =>
  [
    { annotator_kind: "LLM", result: { label: "pass", score }, user_id: null },
    {
      annotator_kind: "HUMAN",
      result: { label: good ? "pass" : "fail", score: null },
      user_id: "u",
    },
    { annotator_kind: "HUMAN", name: "note", result: { explanation: "hm" }, user_id: "u" },
  ].map((one, at) => ({
    id: id + at,
    span_id: id,
    name: "ok",
    source: "API",
    metadata: {},
    ...one,
  })),
);
const langsmith = ITEMS.flatMap(({ id, score, good }) =>
  [
    { score, feedback_source: { type: "model", user_id: null } },
    { score: good, feedback_source: { type: "app", user_id: "u" } },
  ].map((one, at) => ({
    id: id + at,
    run_id: id,
    key: "ok",
    value: null,
    correction: null,
    ...one,
  })),
);
const braintrust = ITEMS.flatMap(({ id, score, good }) =>
  [
    { span_attributes: { type: "eval", name: "eval" }, scores: { Factuality: 0.5, Correct: 0.5 } },
    { span_attributes: { type: "score", name: "Factuality" }, scores: { Factuality: score } },
    { span_attributes: { type: "score", name: "Other" }, scores: { Other: 1 } },
    { span_attributes: { type: "review", name: "Review" }, scores: { Correct: Number(good) } },
  ].map((one, at) => ({ id: id + at, span_id: id + at, root_span_id: id, output: "text", ...one })),
);
const langfuse = ITEMS.flatMap(({ id, score, good }) => [
  `${id},EVAL,helpful,NUMERIC,${score},,"""2027-01-01T00:00:00Z"""`,
  `${id},ANNOTATION,helpful-human,BOOLEAN,${Number(good)},${good ? "True" : "False"},`,
]);
const tasks = ITEMS.map(({ id, good }, at) => {
  const result = [{ type: "choices", from_name: "ok", value: { choices: [good ? "Yes" : "No"] } }];
  return { id: at, data: { ticket: id }, annotations: [{ completed_by: 1, result }] };
});
const samples = ITEMS.map(({ id, score, good }) => ({
  id,
  epoch: 1,
  metadata: { truth: good },
  scores: { judge: { value: "C", metadata: { p: score } } },
}));
const results = ITEMS.map(({ score, good }, testIdx) => ({
  testIdx,
  vars: {},
  metadata: { human_correct: good },
  gradingResult: {
    componentResults: [{ assertion: { type: "g-eval", metric: "correct" }, score }],
  },
}));

const FILES = {
  "phoenix.json": JSON.stringify({ data: phoenix, next_cursor: null }),
  "langsmith.jsonl": lines(langsmith),
  "braintrust.jsonl": lines(braintrust),
  "scores.csv": ["traceId,source,name,dataType,value,stringValue,timestamp", ...langfuse].join(
    "\n",
  ),
  "answers.csv": [
    "item,check,probability",
    ...ITEMS.map(({ id, score }) => `${id},ok,${score}`),
  ].join("\n"),
  "export.json": JSON.stringify(tasks),
  "log.eval": JSON.stringify({ version: 2, eval: { task: "t" }, samples }),
  "results.json": JSON.stringify({ results: { version: 3, results } }),
};

const page = readFileSync(join(projectRoot, "docs", "tools.md"), "utf8");
const commands = Array.from(page.matchAll(/```console\ncalibrant ([^`]+)\n```/g), ([, command]) =>
  command!.split(/[\s\\]+/),
);

test.each(commands.map((args) => [args[1], args] as const))(
  "the documented command for %s pairs each score with its label",
  async (_, args) => {
    expect(await calibrantJson(args, scratch(FILES))).toMatchObject({
      groups: [{ items: 4, labelled: 4, failures: 0, metrics: { auroc: { value: 0.75 } } }],
    });
  },
);

test("an Inspect log with a bare NaN and an edit serves as answers and as labels", async () => {
  const history = [{ value: "C" }, { value: "I", provenance: { author: "r1" } }];
  const judged = [{ value: "I", history }, { value: "?" }].map((judge, id) => ({
    id,
    scores: { judge },
  }));
  const log = JSON.stringify({ version: 2, eval: { task: "t" }, samples: judged }).replace(
    '"?"',
    "NaN",
  );
  const cwd = scratch({ "log.json": log, "other.csv": "item,check,predicted\n0,judge,no" });
  expect(await calibrantJson(["report", "log.json"], cwd)).toMatchObject({
    groups: [{ items: 2, failures: 1, metrics: { agreement: { value: 0 } } }],
  });
  expect(await calibrantJson(["report", "other.csv", "--labels", "log.json"], cwd)).toMatchObject({
    groups: [{ metrics: { agreement: { value: 1 } } }],
  });
});
