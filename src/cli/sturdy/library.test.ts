import fc from "fast-check";
import { expect, test } from "vitest";
import { compare } from "../../analysis/compare/compare.js";
import { drift } from "../../analysis/drift/drift.js";
import { applyMaps } from "../../analysis/recalibrate/apply.js";
import { explain } from "../../analysis/rules/explain.js";
import { rules } from "../../analysis/rules/rules.js";
import * as library from "../../index.js";
import { sql } from "../../render/sql.js";
import { THREE_CHECKS } from "../../testing/grading.js";
import { cases, faultsIn, TIME_LIMIT } from "../../testing/sturdy/faults.js";
import { misfitArguments } from "../../testing/sturdy/mangle.js";
import { PLAIN, rowsOf } from "../../testing/sturdy/suites.js";

const [rows, next] = [1, 2].map((version) => rowsOf({ ...PLAIN, items: 3 }, version)) as [
  object[],
  object[],
];
const graded = rowsOf({ ...PLAIN, kind: "ordinal", items: 3 }, 1);
const options = {
  map: { item: "item" },
  where: ["area=a0,a1"],
  seed: 2,
  checks: { c0: { pass: "yes", maxMissed: 1 } },
};
const policy = await library.thresholds(rowsOf(PLAIN, 1), { provisional: true });
const { format, maps } = await library.recalibrate(rowsOf(PLAIN, 1), { method: "beta" });
const reply = {
  model: "1.0",
  answers: {
    ok: 0.9,
    depth: { type: "score", probabilities: { 0: 0.1, 1: 0.2, 2: 0.7 }, confidence: 0.5 },
    tone: { type: "choice", choice: "warm", probabilities: { warm: 0.6, rude: 0.4 } },
  },
  usage: { input_tokens: 10, output_tokens: 1 },
};
const grade = (items: object[], settings: object, given: typeof reply) =>
  library.grade(items, { ...settings, retries: 0, grader: () => given });

/** Each function, with arguments that it accepts. */
const CALLS: [string, (...given: never[]) => unknown, unknown[]][] = [
  ["report", library.report, [rows, { ...options, by: ["area"] }]],
  ["report on columns", library.report, [{ probability: [0.2, 0.9], label: [0, 1] }]],
  ["thresholds", library.thresholds, [rows, options]],
  ["gate", library.gate, [rows, { policy }]],
  ["decide", library.decide, [policy, rows.slice(0, 1)]],
  ["sample", library.sample, [rows, { size: 2, show: ["state"] }]],
  ["compare", compare, [rows, next, options]],
  ["drift", drift, [[...rows, ...next], { policy }]],
  ["recalibrate", library.recalibrate, [rows, options]],
  ["applyMaps", applyMaps, [rows, { format, maps }]],
  ["rules", rules, [graded, { levels: ["poor", "fair", "good"] }]],
  ["explain", explain, [[0.1, 0.2, 0.7], { numbers: "logits", temperature: 2 }]],
  ["convert", library.convert, [rows, options]],
  [
    "sql",
    sql,
    [
      "a.b",
      {
        columns: ["item", "p", "a", "c"],
        map: { probability: "p" },
        where: ["a=b"],
        by: ["c"],
        set: { grader: "g" },
      },
    ],
  ],
  ["init", library.init, [graded, {}]],
  [
    "grade",
    grade,
    [
      [{ item: "a", state: { task: "t" } }],
      { checks: THREE_CHECKS, inputPrice: 1, outputPrice: 1 },
      reply,
    ],
  ],
];

test.each(CALLS)("%s gives a sound result or an InputError", TIME_LIMIT, async (_, call, sound) => {
  expect(faultsIn(await call(...(sound as never[])))).toEqual([]);
  const property = fc.asyncProperty(misfitArguments(sound), async (given) => {
    try {
      expect(faultsIn(await call(...(given as never[])))).toEqual([]);
    } catch (error) {
      if (!(error instanceof library.InputError))
        throw new Error(JSON.stringify(given), { cause: error });
    }
  });
  await fc.assert(property, cases(40));
});
