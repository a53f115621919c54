import fc from "fast-check";
import { expect, test } from "vitest";
import { type AnswerRow, decide, type Policy } from "./decide.js";
import { gate } from "./gate/gate.js";
import type { Scale } from "./model/scale.js";

const lines = { failBelow: 0.3, passAt: 0.8 };
const only = (check: object) => ({ format: 1, checks: { default: check } }) as Policy;
const scale = (kind: Scale["kind"], classes: string[], passing: string[]) =>
  only({
    ...lines,
    scale: { kind, classes, passing, ordered: kind === "ordinal", rankedByConfidence: false },
  });

const plain = only(lines);
const pinned = only({ ...lines, grader: "kestrel", version: "1.10", rubric: "v2" });
const pins = { grader: "kestrel", version: "1.10", rubric: "v2" };
const yesIsBad = scale("binary", ["no", "yes"], ["no"]);
const levels = scale("ordinal", ["bad", "fair", "good"], ["fair", "good"]);
const topLabel = scale("top-label", ["a", "b", "c"], ["a"]);
const tests = only({ type: "deterministic" });

const CASES: [string, Policy, AnswerRow[], string][] = [
  ["on the pass line", plain, [{ probability: 0.8 }], "pass"],
  ["on the fail line", plain, [{ probability: 0.3 }], "review"],
  ["below the fail line", plain, [{ probability: 0.299 }], "fail"],
  ["noise under the pass line", plain, [{ probability: 0.1 + 0.7 }], "pass"],
  ["noise under the fail line", plain, [{ probability: 0.7 - 0.4 }], "review"],
  ["noise in a sum", levels, [{ probabilities: [0.2, 0.1, 0.7] }], "pass"],
  ["a pass line of 0", only({ failBelow: 0, passAt: 0 }), [{ probability: 0 }], "pass"],
  ["no pass line", only({ failBelow: null, passAt: null }), [{ probability: 1 }], "review"],
  ["repeats, one in the band", plain, [{ probability: 0.9 }, { probability: 0.5 }], "review"],
  ["repeats, one failing", plain, [{ probability: 0.9 }, { probability: 0.1 }], "fail"],
  ["repeats, one an error", plain, [{ probability: 0.9 }, { error: "timeout" }], "review"],
  ["an error beside a value", plain, [{ probability: 1, error: "cut off" }], "review"],
  ["an empty answer where yes is bad", yesIsBad, [{ answer: { type: "noul" } }], "review"],
  ["a no where yes is bad", yesIsBad, [{ answer: { type: "noul", noul: 0.2 } }], "pass"],
  ["levels by name", levels, [{ probabilities: { good: 0.1, bad: 0.8, fair: 0.1 } }], "fail"],
  ["a sum of 0.99", levels, [{ probabilities: [0.33, 0.33, 0.33] }], "review"],
  ["a sure wrong option", topLabel, [{ predicted: "b", probability: 0.9 }], "fail"],
  ["another kind", levels, [{ rating: 5 }], "review"],
  ["the pinned grader", pinned, [{ ...pins, probability: 1 }], "pass"],
  ["version 1.1 for 1.10", pinned, [{ ...pins, version: "1.1", probability: 1 }], "review"],
  ["a low score of another version", pinned, [{ ...pins, version: "2", probability: 0 }], "review"],
  ["no version", pinned, [{ ...pins, version: null, probability: 1 }], "review"],
  ["no grader", pinned, [{ ...pins, grader: null, probability: 1 }], "review"],
  ["another rubric", pinned, [{ ...pins, rubric: "v3", probability: 1 }], "review"],
  ["recalibrated scores", plain, [{ version: "map-1a2b3c4d", probability: 1 }], "review"],
  [
    "a check beyond the policy",
    plain,
    [{ probability: 1 }, { check: "toString", probability: 1 }],
    "review",
  ],
  ["tests that pass", tests, [{ predicted: "pass" }], "pass"],
  ["tests that fail", tests, [{ predicted: false }], "fail"],
  ["tests as a number", tests, [{ probability: 1 }], "pass"],
  ["a leak found", only({ type: "deterministic", pass: "no" }), [{ predicted: "yes" }], "fail"],
  [
    "a leak check that passes",
    only({ type: "deterministic", pass: "no" }),
    [{ predicted: "pass" }],
    "pass",
  ],
];

test.each(CASES)("%s: decide and gate agree", async (_, policy, answers, expected) => {
  const rows = answers.map((answer) => ({ item: "a", ...answer }));
  expect(decide(policy, rows).decision).toBe(expected);
  expect(decide(policy, rows.toReversed())).toEqual(decide(policy, rows));
  const { items } = await gate(rows, { policy });
  expect(items).toMatchObject([{ item: "a", decision: expected }]);
});

test.each([
  [plain, []],
  [plain, [{ probability: 1.4 }]],
  [plain, [{ probability: "0.9" }]],
  [plain, [{ predicted: "no", probability: 0.9 }]],
  [levels, [{ probabilities: [0, 0.5, 0.2] }]],
  [levels, [{ probabilities: { good: 1, other: 0, bad: 0 } }]],
  [tests, [{ probability: 0.99 }]],
  [{ format: 1, checks: {} }, []],
])("%j sends %j to review", (policy, answers) => {
  expect(decide(policy as Policy, answers as AnswerRow[]).decision).toBe("review");
});

test("refuses a later format, a damaged policy, and answers about two items", () => {
  expect(() => decide(only({}), [{ probability: 1 }])).toThrow("lacks failBelow");
  expect(() => decide({ ...plain, format: 2 } as never, [])).toThrow("format is 2");
  expect(() => decide(plain, [{ item: "a" }, { item: "b" }])).toThrow("one item at a time");
});

test("one more answer never improves a decision", () => {
  const rank = (answers: AnswerRow[]) =>
    ["fail", "review", "pass"].indexOf(decide(plain, answers).decision);
  const answer = fc.record({ probability: fc.option(fc.double({ min: -0.2, max: 1.2 })) });
  fc.assert(
    fc.property(
      fc.array(answer, { minLength: 1 }),
      answer,
      (some, more) => rank([...some, more]) <= rank(some),
    ),
  );
});
