import { expect, test } from "vitest";
import { completion } from "../../testing/grader-server.js";
import type { JsonObject } from "./format.js";
import { logprobReader, type TokenDistribution, YES_NO_WORDS } from "./logprobs.js";
import { replyOf } from "./tokens.js";

const read = (response: JsonObject, words = YES_NO_WORDS) =>
  logprobReader(words)(replyOf(response));
const found = (response: JsonObject, words?: string[][]) =>
  read(response, words) as TokenDistribution;
const yes = (response: JsonObject) => found(response).probabilities[1];
const withContent = (...content: object[]) => ({ choices: [{ logprobs: { content } }] });
const likely = (drawn: string, other: string): [string, number][] => [
  [drawn, 0.8],
  [other, 0.2],
];

test("spellings of one answer add up, and the covered mass is kept", () => {
  const { probabilities, coverage, absent } = found(
    completion([
      ["Yes", 0.7],
      ["No", 0.2],
      [" yes", 0.05],
    ]),
  );
  expect(probabilities[1]).toBeCloseTo(0.75 / 0.95, 12);
  expect(coverage).toBeCloseTo(0.95, 12);
  expect(absent).toEqual([]);
});

test("the sampled token is added only when it is not listed", () => {
  const top_logprobs = [{ token: "Yes", logprob: Math.log(0.9) }];
  expect(yes(withContent({ token: "No", logprob: Math.log(0.1), top_logprobs }))).toBeCloseTo(
    0.9,
    12,
  );
});

test("an absent option is flagged, and gets the most that it can have had", () => {
  const { probabilities, absent } = found(
    completion([
      ["Yes", 0.9],
      ["Maybe", 0.02],
    ]),
  );
  expect(probabilities[1]).toBeCloseTo(0.9 / 0.92, 12);
  expect(absent).toEqual([0]);
});

test.each([-9999, -3.4e38])("%d is no measurement, and 0 is one", (logprob) => {
  const top_logprobs = [
    { token: "Yes", logprob: 0 },
    { token: "No", logprob },
  ];
  const { probabilities, absent } = found(withContent({ token: "Yes", logprob: 0, top_logprobs }));
  expect(absent).toEqual([0]);
  expect(probabilities[1]).toBeGreaterThan(0.999);
  expect(probabilities[1]).toBeLessThan(1);
});

test.each([
  ["fused JSON", ['{"', "ok", likely('":"yes', '":"no'), '"}']],
  ["JSON after a reason", ['{"why":"', "no", ' fault","verdict":"', likely("yes", "no"), '"}']],
  ["a JSON boolean", ['{"ok":', likely(" true", " false"), "}"]],
  ["markdown", ["**", likely("Yes", "No"), "**"]],
  ["a reason after", [likely("Yes", "No"), ", there is", " no", " fault."]],
  ["a reason before", ["No", " fault is seen.\nAnswer:", likely(" Yes", " No")]],
  ["a last word", ["I see", " no", " fault.", likely(" Yes", " No"), "."]],
  ["thinking", ["<think>", "Answer:", " No", "</think>", likely("Yes", "No"), "<|im_end|>"]],
  ["raw tokens", ["Answer:", likely("ĠYes", "ĠNo")]],
])("the answer is found in %s", (_, tokens) => {
  expect(yes(completion(...tokens))).toBeCloseTo(0.8, 12);
});

test("thinking tokens that are not in the reply's text are passed over", () => {
  const response = completion("No", ", wait.", likely("Yes", "No"));
  response.choices[0]!.message.content = "Yes";
  expect(yes(response)).toBeCloseTo(0.8, 12);
});

test("an option of several tokens is known by its first", () => {
  const words = [["supported"], ["unsupported"]];
  const { probabilities } = found(completion(likely("uns", "supported"), "upported"), words);
  expect(probabilities[1]).toBeCloseTo(0.8, 12);
});

test.each([
  [completion([["Maybe", 0.9]]), /none of the options/],
  [completion("There is", " no", " fault"), /none of the options/],
  [completion("No", "thing"), /none of the options/],
  [
    completion([
      ["Hm", 0.9],
      ["Yes", 0.05],
      ["No", 0.01],
    ]),
    /under half/,
  ],
  [completion([["Yes", 0.6]]), /too few top_logprobs/],
  [
    completion([
      ["Yes", 40],
      ["No", 9],
    ]),
    /logits/,
  ],
  [completion('{"a":', " true", ',"b":', " false", "}"), /more than one answer/],
  [completion("<think>", "Answer:", " No"), /thinking/],
  [withContent({ token: "Yes", logprob: 0, top_logprobs: [] }), /no top_logprobs/],
  [{ choices: [{ message: { content: "Yes" }, logprobs: null }] }, /no logprobs/],
  [{ choices: [{ message: { refusal: "I cannot." } }] }, /refused/],
])("reply %# is a failure, with its reason", (response, reason) =>
  expect(read(response)).toMatch(reason),
);

test("10 is not read as 1, and a shared first token is a failure", () => {
  expect(read(completion(likely("1", "2"), "0"), [["1"], ["2"]])).toMatch(/none of the options/);
  const words = [["not met"], ["not seen"]];
  expect(read(completion("not", " met"), words)).toMatch(/more than one option/);
});

test.each([
  ["1", "10"],
  ["A", "a"],
  ["A+", "A-"],
])("%s beside %s is refused", (a, b) => {
  expect(() => logprobReader([[a], [b]])).toThrow(/single letters or digits/);
});

test("llama.cpp's linear form, legacy completions and Responses are read", () => {
  const top_probs = likely("Yes", "No").map(([token, prob]) => ({ token, prob }));
  const top_logprobs = [{ Yes: Math.log(0.8), No: Math.log(0.2) }];
  const { content } = completion(likely("Yes", "No")).choices[0]!.logprobs;
  const forms = [
    withContent({ token: "Yes", prob: 0.8, top_probs }),
    { choices: [{ logprobs: { tokens: ["Yes"], token_logprobs: [Math.log(0.8)], top_logprobs } }] },
    {
      output: [
        { type: "reasoning" },
        { type: "message", content: [{ text: "Yes", logprobs: content }] },
      ],
    },
  ];
  for (const form of forms) expect(yes(form)).toBeCloseTo(0.8, 12);
});
