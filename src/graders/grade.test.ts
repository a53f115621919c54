import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { projectRoot } from "../testing/cli.js";
import { ONE_CHECK, someItems, THREE_CHECKS } from "../testing/grading.js";
import type { GraderRequest } from "./function.js";
import { type GradeOptions, grade } from "./grade.js";

const half = () => ({ answers: { ok: 0.5 } });
const run = (items: object[], options: GradeOptions = {}) =>
  grade(items, { grader: half, checks: ONE_CHECK, ...options });
const byCommand = (command: string | string[], more = {}) =>
  run(someItems(1), { grader: { type: "command", command, ...more } });
const node = (code: string) => [process.execPath, "-e", code];

afterEach(() => vi.unstubAllEnvs());

test("a function gets no label, and its errors and hangs are failures", async () => {
  const asked: GraderRequest[] = [];
  const answer = (request: GraderRequest) => {
    asked.push(request);
    if (request.item === "i1") throw new Error("boom");
    return request.item === "i2" ? new Promise<never>(() => {}) : half();
  };
  const items = someItems(3).map((item) => ({ ...item, label: "secret-truth" }));
  const { rows } = await run(items, { grader: { answer, model: "v1", timeout: 0.05, retries: 0 } });
  expect(rows).toMatchObject([
    { version: "v1", probability: 0.5, label: "secret-truth" },
    { version: "v1", error: "boom" },
    { version: "v1", error: "no response within 0.05 s" },
  ]);
  expect(JSON.stringify(asked)).not.toContain("secret-truth");
});

test("checks named like Object's own properties work like any other", async () => {
  const checks = JSON.parse('{"__proto__": {"question": "a"}, "toString": {"question": "b"}}');
  const grader = () => JSON.parse('{"answers": {"__proto__": 0.3}}');
  expect((await run(someItems(1), { checks, grader })).rows).toMatchObject([
    { check: "__proto__", probability: 0.3 },
    { check: "toString", error: "no answer" },
  ]);
});

test("a command is run from the config's folder", async () => {
  const { rows } = await run(someItems(1), {
    grader: { type: "command", command: `"${process.execPath}" simulated-grader.mjs` },
    config: join(projectRoot, "datasets", "grading.yaml"),
    checks: THREE_CHECKS,
  });
  // "state 0" is 9 characters of JSON.
  expect(rows).toMatchObject([
    { probabilities: { full: 0.59 } },
    { probability: 0.59 },
    { version: "1.0" },
  ]);
});

test("a command that crashes or hangs fails its item, with no key shown", async () => {
  vi.stubEnv("JUDGE_API_KEY", "made-up-key");
  const crash = node('console.error("bad", process.env.JUDGE_API_KEY); process.exit(4)');
  expect((await byCommand(crash)).rows).toMatchObject([
    { error: "the command ended with status 4: bad [hidden]" },
  ]);
  const hang = node("setTimeout(() => {}, 60000)");
  expect(await byCommand(hang, { timeout: 0.1, retries: 0 })).toMatchObject({ failed: 1 });
});

test.each([["./no-such-judge"], [["./no-such-judge", "x"]]])(
  "%j stops the run",
  async (command) => {
    await expect(byCommand(command)).rejects.toThrow(/cannot be started/);
  },
);

test("a labelled table is graded once for each item, from the columns named", async () => {
  const row = { ID: 1, ask: "a", reply: "b", check: "ok", label: "no", sample_rate: 0.5 };
  const grader = vi.fn<(request: GraderRequest) => ReturnType<typeof half>>(half);
  const { rows } = await run([row, { ...row, check: "other" }], {
    grader,
    map: { state: "ask,reply" },
  });
  expect(grader.mock.calls.map(([{ state }]) => state)).toEqual([{ ask: "a", reply: "b" }]);
  expect(rows).toMatchObject([{ item: "1", label: "no", sample_rate: 0.5 }]);
});

test.each<[object, GradeOptions]>([
  [{ label: "no", labelSource: "model", "Sampling Rate": 0.1, annotator: "a" }, {}],
  [
    { human: "no", from: "model", share: 0.1, by: "a" },
    { map: { label: "human", label_source: "from", sample_rate: "share", rater: "by" } },
  ],
])("a label keeps its source, rate and rater, given as %j", async (fields, options) => {
  const { rows } = await run([{ item: "i", state: "s", ...fields }], options);
  expect(rows).toMatchObject([
    { label: "no", label_source: "model", sample_rate: 0.1, rater: "a" },
  ]);
});

test("several raters' labels are not cut down to one", async () => {
  const rows = ["yes", "no"].map((label) => ({ item: "a", state: "s", label }));
  const result = await run(rows);
  expect(result.rows[0]!.label).toBeUndefined();
  expect(result.warnings).toMatchObject([{ code: "labels-not-copied" }]);
});

test.each<[object[], GradeOptions, RegExp]>([
  [[{ item: "a", text: "t" }], {}, /row 1: The row has no state.*--map state=/],
  [[{ state: "s" }], {}, /no item/],
  [[...someItems(1), { item: "i0", state: "t" }], {}, /another state/],
  [someItems(1), { map: { state: "state,label" } }, /never sent/],
  [someItems(1), { map: { state: "state,human", label: "Human" } }, /never sent/],
  [someItems(1), { checks: { ok: {} } }, /has no question/],
  [someItems(1), { checks: { tests: { type: "deterministic" } } }, /no checks/],
  [someItems(1), { grader: undefined }, /No grader/],
  [someItems(1), { grader: { model: "m" } }, /no type/],
  [someItems(1), { rate: 0 }, /above 0/],
])("bad input %# is refused", async (items, options, message) => {
  await expect(run(items, options)).rejects.toThrow(message);
});

test("a mapped label column that is not there stops the run before any call", async () => {
  const grader = vi.fn(half);
  const items = someItems(2).map((item) => ({ ...item, label: "yes" }));
  await expect(run(items, { grader, map: { label: "humn" } })).rejects.toThrow(
    /"humn".*no such column/,
  );
  expect(grader).not.toHaveBeenCalled();
});
