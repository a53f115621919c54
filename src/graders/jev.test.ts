import { afterEach, expect, test, vi } from "vitest";
import { graderServer, jevResponse, reply } from "../testing/grader-server.js";
import { gradingAgainst, ONE_CHECK, someItems, THREE_CHECKS } from "../testing/grading.js";
import { endpointOf, requireKey } from "./endpoint.js";
import { grade } from "./grade.js";

const KEY = "sk-made/up+0123456789abcdef";

afterEach(() => vi.unstubAllEnvs());

test("one request holds all of an item's questions and its state, and nothing else of it", async () => {
  vi.stubEnv("TYPESAFE_API_KEY", KEY);
  const { server, run } = await gradingAgainst(undefined, { model: "jev-latest" });
  const item = { item: "a", state: { reply: "Hi" }, labels: { ok: "yes" }, note: "private" };
  const result = await run([item], { checks: THREE_CHECKS, inputPrice: 2, outputPrice: 10 });

  expect(server.received).toMatchObject([
    { path: "/v1/systemone", headers: { authorization: `Bearer ${KEY}` } },
  ]);
  expect(server.received[0]!.body).toEqual({
    model: "jev-latest",
    state: { reply: "Hi" },
    questions: {
      ok: {
        type: "noul",
        instructions: "It is right.",
        criteria: { true: "right", false: "wrong" },
      },
      depth: { type: "score", instructions: "How full?", criteria: ["none", "a gap", "full"] },
      tone: { type: "choice", instructions: "Which tone?", criteria: { warm: null, rude: null } },
    },
  });
  // 300 tokens at $2 and 30 at $10 a million, shared among three answers.
  const shared = { item: "a", version: "jev-1.13.0", input_tokens: 100, cost_usd: 0.0003 };
  expect(result.rows).toMatchObject([
    { ...shared, levels: ["none", "part", "full"], probabilities: { none: 0.1, full: 0.8 } },
    { ...shared, probability: 0.9, label: "yes" },
    { ...shared, predicted: "rude", probabilities: { warm: 0.2, rude: 0.8 }, pass: ["warm"] },
  ]);
  expect(result.costUsd).toBe(0.0009);
});

test.each([
  ["text", "<html>busy</html>", /no answers/],
  ["no model", { answers: { ok: { type: "noul", noul: 0.5 } } }, /which model/],
  ["no answer", { model: "m", answers: {} }, /no answer/],
  ["7", { model: "m", answers: { ok: { type: "noul", noul: 7 } } }, /from 0 to 1/],
  ["another type", { model: "m", answers: { ok: { type: "choice", choice: "a" } } }, /not fit/],
])("a 200 with %s is a failure", async (_, body, reason) => {
  const { run } = await gradingAgainst(() => body);
  const [row] = (await run(1)).rows;
  expect(row!.error).toMatch(reason);
  expect(row!.probability).toBeUndefined();
});

test.each([
  [{ warm: 0.5, rude: 0.2 }, /sum to 0.70/],
  [{ warm: 0.5, cold: 0.5 }, /not fit/],
  [undefined, /no probabilities/],
])("a choice with %j fails, and its item's other answers stand", async (probabilities, reason) => {
  const { run } = await gradingAgainst((request) => {
    const response = jevResponse(request);
    response.answers.tone = { type: "choice", choice: "warm", probabilities };
    return response;
  });
  const result = await run(1, { checks: THREE_CHECKS });
  expect(result).toMatchObject({ answered: 2, failed: 1 });
  expect(result.failures[0]!.reason).toMatch(reason);
});

test.each([200, 400, 401, 404, 500])(
  "a key echoed with status %d is shown nowhere",
  async (status) => {
    vi.stubEnv("TYPESAFE_API_KEY", KEY);
    const { run } = await gradingAgainst(({ headers, index }, response) => {
      const echo = headers.authorization!;
      // Far enough in to be cut in half by a message's limit on length.
      const bodies = [
        { model: echo, answers: { ok: "x".repeat(35) + echo } },
        "x".repeat(175) + echo,
      ];
      reply(response, status, bodies[index] ?? { detail: encodeURIComponent(echo) });
    });
    const shown = await run(3, { retries: 0 }).then(
      JSON.stringify,
      (error: Error) => error.message,
    );
    expect(shown).toMatch(status === 401 ? /refused the key/ : /hidden/);
    expect(shown).not.toContain("sk-made");
  },
);

test("an endless response is cut off", async () => {
  const { run } = await gradingAgainst(
    (_, response) => void response.write(Buffer.alloc(2 ** 25 + 1)),
  );
  expect((await run(1, { retries: 0 })).rows[0]!.error).toMatch(/over 32 MB/);
});

test("a redirect is not followed", async () => {
  const elsewhere = await graderServer(() => ({}));
  const { run } = await gradingAgainst((_, response) =>
    reply(response, 307, "", { location: elsewhere.url }),
  );
  await expect(run(1).finally(() => elsewhere.close())).rejects.toThrow(/redirect/);
  expect(elsewhere.received).toEqual([]);
});

test("the usual key is for its own service and this machine; another host must name one", () => {
  vi.stubEnv("OPENAI_API_KEY", KEY).stubEnv("OPENAI_BASE_URL", "").stubEnv("UNSET_KEY", "");
  const at = (baseUrl?: string, apiKeyEnv?: string) => endpointOf("openai", { baseUrl, apiKeyEnv });
  expect(at()).toMatchObject({ url: "https://api.openai.com/v1", key: KEY });
  expect(at("http://localhost:8080/v1/").key).toBe(KEY);
  expect(at("https://grader.example/v1").key).toBeUndefined();
  expect(at("https://grader.example/v1", "OPENAI_API_KEY").key).toBe(KEY);
  expect(() => requireKey(at(undefined, "UNSET_KEY"))).toThrow(/UNSET_KEY is not set/);
});

test.each([{ apiKey: KEY }, { apiKeyEnv: KEY }, { baseUrl: `http://127.0.0.1/?key=${KEY}` }])(
  "a key written in the config is refused, and not repeated (%#)",
  async (written) => {
    const options = {
      grader: { type: "jev", ...written } as const,
      checks: ONE_CHECK,
      dryRun: true,
    };
    const error = await grade(someItems(1), options).catch((thrown: Error) => thrown);
    expect(error).toMatchObject({
      name: "InputError",
      message: expect.not.stringContaining("sk-made"),
    });
  },
);
