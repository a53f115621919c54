import { expect, test } from "vitest";
import { completion, reply } from "../testing/grader-server.js";
import { gradingAgainst, THREE_CHECKS } from "../testing/grading.js";

const openai = { type: "openai", model: "owl" };
const near = (value: number) => expect.closeTo(value, 12);

test("each check is one request for one token, and codes come back as names", async () => {
  const { server, run } = await gradingAgainst(({ text }) => {
    if (text.includes("one of: No, Yes"))
      return completion([
        ["Yes", 0.6],
        ["No", 0.2],
      ]);
    if (text.includes("one of: A, B"))
      return completion([
        ["B", 0.9],
        [" A", 0.1],
      ]);
    return completion([
      ["2", 0.7],
      ["1", 0.2],
      ["0", 0.1],
    ]);
  }, openai);
  const { rows } = await run(1, { checks: THREE_CHECKS });

  const body = { model: "owl", logprobs: true, top_logprobs: 20, max_completion_tokens: 1 };
  expect(server.received).toMatchObject(Array(3).fill({ path: "/chat/completions", body }));
  expect(server.received.map(({ text }) => text).join()).toContain("1: part: a gap");
  expect(rows).toMatchObject([
    {
      version: "owl-2027-01-01",
      probabilities: { none: near(0.1), part: near(0.2), full: near(0.7) },
    },
    { probability: near(0.75), coverage: near(0.8), input_tokens: 90 },
    { probabilities: { warm: near(0.1), rude: near(0.9) } },
  ]);
});

test("an option absent from the logprobs is flagged, and gives no certainty", async () => {
  const { run } = await gradingAgainst(
    () =>
      completion([
        ["Yes", 0.98],
        ["Sure", 0.01],
      ]),
    openai,
  );
  expect(await run(1)).toMatchObject({
    rows: [{ probability: near(0.98 / 0.99), option_absent: true }],
    warnings: [{ code: "option-absent" }],
  });
});

test("no logprobs and no completion are failures, and a busy server is tried again", async () => {
  const { run } = await gradingAgainst(({ index }, response) => {
    if (index === 0) return reply(response, 429, {}, { "retry-after": "0" });
    return index === 1 ? { model: "m", choices: [{ message: { content: "Yes" } }] } : "hello";
  }, openai);
  const { rows } = await run(2, { concurrency: 1 });
  expect(rows.map(({ error }) => error)).toEqual([
    "the reply has no logprobs",
    'the response is no chat completion: "hello"',
  ]);
});

test("more options than logprobs can list are refused before any request", async () => {
  const { server, run } = await gradingAgainst(undefined, { ...openai, topLogprobs: 2 });
  await expect(run(1, { checks: THREE_CHECKS })).rejects.toThrow(/"depth" has 3 answers/);
  expect(server.received).toEqual([]);
});
