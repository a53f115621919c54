import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { type Handler, jevResponse, reply } from "../testing/grader-server.js";
import { gradingAgainst } from "../testing/grading.js";

const slowly: Handler = (request) => sleep(10, jevResponse(request));

test.each<[string, Handler]>([
  ["529", (_, response) => reply(response, 529, { detail: "overloaded" })],
  ["a hang", () => undefined],
  ["a cut connection", (_, response) => void response.write('{"model":', () => response.destroy())],
])("%s is tried again", async (_, fault) => {
  const handle: Handler = (request, response) =>
    request.index === 0 ? fault(request, response) : jevResponse(request);
  const { run } = await gradingAgainst(handle);
  expect(await run(1, { timeout: 1 })).toMatchObject({ answered: 1, failed: 0, requests: 2 });
});

test("a hang that outlasts its retries is a failure of the version that answers the rest", async () => {
  const { run } = await gradingAgainst((request) =>
    request.body.state === "state 0" ? undefined : jevResponse(request),
  );
  const { rows } = await run(2, { timeout: 1, retries: 0, concurrency: 1 });
  expect(rows[0]).toMatchObject({ version: "jev-1.13.0", error: "no response within 1 s" });
});

test("a 429's delay is kept in place of our own, and a very long one stops the run", async () => {
  const delays = [{ "retry-after-ms": "700" }, { "retry-after": "3600" }];
  const { server, run } = await gradingAgainst(({ index }, response) =>
    reply(response, 429, {}, delays[index]),
  );
  await expect(run(1)).rejects.toThrow(/wait of 60 minutes/);
  const [first, second] = server.received;
  expect(second!.at - first!.at).toBeGreaterThanOrEqual(700);
});

test("a 422 is not tried again, and its reason is kept", async () => {
  const detail = [{ loc: ["body", "state"], msg: "too odd" }];
  const { run } = await gradingAgainst((_, response) => reply(response, 422, { detail }));
  expect(await run(1)).toMatchObject({ requests: 1, rows: [{ error: "HTTP 422 state: too odd" }] });
});

test("a 401 stops at once", async () => {
  const { server, run } = await gradingAgainst((_, response) => reply(response, 401, {}));
  await expect(run(100, { concurrency: 4 })).rejects.toThrow(/401.*TYPESAFE_API_KEY/);
  expect(server.received.length).toBeLessThanOrEqual(4);
});

test("a server that is down stops the run", async () => {
  const { server, run } = await gradingAgainst((_, response) => reply(response, 503, {}));
  await expect(run(500, { retries: 0, concurrency: 1 })).rejects.toThrow(/in a row/);
  expect(server.received).toHaveLength(20);
});

test("no more than the set number of requests are in flight", async () => {
  const held: (() => void)[] = [];
  const { server, run } = await gradingAgainst(async (request) => {
    await new Promise<void>((resolve) => {
      if (held.push(resolve) === 5) setTimeout(() => held.splice(0).forEach((go) => go()), 10);
    });
    return jevResponse(request);
  });
  expect(await run(20, { concurrency: 5 })).toMatchObject({ answered: 20 });
  expect(server.mostAtOnce).toBe(5);
});

test("the rate holds requests back", async () => {
  const { server, run } = await gradingAgainst();
  const result = await run(10, { rate: 1, signal: AbortSignal.timeout(300) });
  expect(result).toMatchObject({ status: "interrupted", requests: 1 });
  expect(server.received.length).toBeLessThanOrEqual(1);
});

test.each([300, 3000])("the cap holds with many in flight, at %d tokens each", async (tokens) => {
  const { server, run } = await gradingAgainst(async (request, response) => ({
    ...((await slowly(request, response)) as object),
    usage: { input_tokens: tokens },
  }));
  const each = tokens / 1000;
  const result = await run(100, { inputPrice: 1000, maxCost: 10.5 * each, concurrency: 32 });
  expect(result).toMatchObject({ status: "cost-cap", answered: 10, remaining: 90 });
  expect(server.received).toHaveLength(10);
});

test("a cap needs a price, and a dry run sends nothing", async () => {
  const { server, run } = await gradingAgainst();
  await expect(run(1, { maxCost: 1 })).rejects.toThrow(/needs a price/);
  expect(await run(7, { repeat: 3, dryRun: true })).toMatchObject({ requests: 21, rows: [] });
  expect(server.received).toEqual([]);
});
