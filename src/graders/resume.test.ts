import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { calibrant, calibrantJson, cliPath, scratch } from "../testing/cli.js";
import { jevResponse, reply } from "../testing/grader-server.js";
import { gradingAgainst, ONE_CHECK, someItems, THREE_CHECKS } from "../testing/grading.js";
import type { GradedRow } from "./rows.js";

const newFile = () => join(scratch(), "answers.jsonl");
const rowsIn = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as GradedRow);

function project(baseUrl: string, count: number) {
  const items = someItems(count).map((item, at) => ({
    ...item,
    labels: { ok: at % 2, depth: "full", tone: "warm" },
  }));
  const config = { grader: { type: "jev", model: "jev-1.13.0", baseUrl }, checks: THREE_CHECKS };
  return scratch({
    "items.jsonl": items.map((item) => JSON.stringify(item)).join("\n"),
    "suite.yaml": JSON.stringify(config),
  });
}
const GRADE = ["grade", "items.jsonl", "--config", "suite.yaml", "--concurrency", "4", "--out"];

test.each(["SIGKILL", "SIGINT"] as const)(
  "after %s and a torn line, resuming gives each answer once, and report reads it",
  async (signal) => {
    const { server } = await gradingAgainst((request, response) => {
      if (request.index === 1) return reply(response, 422, { detail: "not now" });
      if (request.index === 20) return void child.kill(signal);
      return jevResponse(request);
    });
    const cwd = project(server.url, 60);
    const out = join(cwd, "answers.jsonl");
    const child = spawn(process.execPath, [cliPath, ...GRADE, out], { cwd, stdio: "ignore" });
    const ended = await once(child, "close");
    expect(ended).toEqual(signal === "SIGINT" ? [130, null] : [null, "SIGKILL"]);
    expect(rowsIn(out).filter(({ error }) => error)).toHaveLength(3);
    appendFileSync(out, '{"item":"i59","check":"o');

    expect((await calibrant([...GRADE, out], { cwd })).status).toBe(0);
    const rows = rowsIn(out);
    expect(new Set(rows.map(({ item, check }) => `${item} ${check}`)).size).toBe(180);
    expect(rows).toHaveLength(180);
    // Paid for twice: the failure, and at most four in flight.
    expect(server.received.length).toBeLessThanOrEqual(60 + 1 + 4);
    expect(existsSync(`${out}.lock`)).toBe(false);
    const whole = { version: "jev-1.13.0", items: 60, labelled: 60, failures: 0 };
    expect(await calibrantJson(["report", out])).toMatchObject({
      groups: ["ordinal", "binary", "categorical"].map((kind) => ({ ...whole, kind })),
    });
  },
);

test("answers written as CSV resume too, and their failures reach the report", async () => {
  const { server } = await gradingAgainst((request, response) =>
    request.body.state === "state 0" ? reply(response, 400, {}) : jevResponse(request),
  );
  const cwd = project(server.url, 5);
  for (const _ of [1, 2]) expect((await calibrant([...GRADE, "a.csv"], { cwd })).status).toBe(0);
  expect(server.received).toHaveLength(6);
  expect(await calibrantJson(["report", "a.csv"], cwd)).toMatchObject({
    groups: Array(3).fill({ items: 5, failures: 1 }),
  });
});

test("only a new state, question or run is asked for again", async () => {
  const { server, run } = await gradingAgainst();
  const out = newFile();
  await run(3, { out });
  expect(await run(3, { out })).toMatchObject({ requests: 0, reused: 3 });
  expect(await run(3, { out, repeat: 2 })).toMatchObject({ requests: 3, reused: 3 });

  const changed = [...someItems(2), { item: "i2", state: "rewritten" }];
  expect(await run(changed, { out })).toMatchObject({
    requests: 1,
    warnings: [{ code: "state-changed" }],
  });
  expect(rowsIn(out).filter(({ item }) => item === "i2")).toHaveLength(1);
  expect(rowsIn(`${out}.old`)).toHaveLength(2);

  await run(changed, { out, checks: { ...ONE_CHECK, added: { question: "It is new." } } });
  expect(Object.keys(server.received.at(-1)!.body.questions)).toEqual(["added"]);
  const edited = { ok: { question: "It is quite right." } };
  expect(await run(changed, { out, checks: edited })).toMatchObject({ requests: 3, reused: 0 });
});

test("behind an alias, answers are reused only while the same version answers", async () => {
  let version = "1.10";
  const { run } = await gradingAgainst((request) => jevResponse(request, version), {
    model: "latest",
  });
  const out = newFile();
  await run(4, { out });
  expect(await run(4, { out, dryRun: true })).toMatchObject({ requests: 4, fewestRequests: 1 });
  expect(await run(4, { out })).toMatchObject({ requests: 1, reused: 4, answered: 0 });
  expect(await run(5, { out })).toMatchObject({ requests: 1, reused: 4, answered: 1 });
  version = "1.1";
  expect(await run(5, { out })).toMatchObject({ requests: 5, reused: 0, versions: ["1.1"] });
  expect(rowsIn(out)).toHaveLength(10);
});

test("a version that changes mid-run is recorded on each answer, and the next run fills it in", async () => {
  const { run } = await gradingAgainst(
    (request) => jevResponse(request, request.index < 2 ? "old" : "new"),
    { model: "latest" },
  );
  const out = newFile();
  const first = await run(5, { out, concurrency: 1 });
  expect(first.rows.map(({ version }) => version)).toEqual(["old", "old", "new", "new", "new"]);
  expect(first.warnings).toMatchObject([{ code: "version-changed" }]);
  const { rows } = await run(5, { out });
  expect(rows.filter(({ version }) => version === "new")).toHaveLength(5);
});

test("if an alias cannot be resolved, earlier answers are neither trusted nor spoilt", async () => {
  const { run } = await gradingAgainst(
    (request, response) => (request.index < 2 ? jevResponse(request) : reply(response, 400, {})),
    { model: "latest" },
  );
  const out = newFile();
  const { rows } = await run(2, { out });
  expect(await run(2, { out })).toMatchObject({ status: "unverified", reused: 0 });
  expect(rowsIn(out)).toEqual(rows);
});

test("a failure that fails again is there once", async () => {
  const { run } = await gradingAgainst((request, response) =>
    request.body.state === "state 1" ? reply(response, 400, {}) : jevResponse(request),
  );
  const out = newFile();
  for (const _ of [1, 2, 3]) await run(2, { out });
  expect(rowsIn(out).map(({ version }) => version)).toEqual(["jev-1.13.0", "jev-1.13.0"]);
});

test("a file of someone else's, or one that another run holds, is left alone", async () => {
  const { run } = await gradingAgainst();
  const theirs = '{"item":"a","probability":1}';
  const folder = scratch({ "a.jsonl": theirs, "b.jsonl.lock": String(process.ppid) });
  await expect(run(1, { out: join(folder, "a.jsonl") })).rejects.toThrow(/not written by/);
  expect(readFileSync(join(folder, "a.jsonl"), "utf8")).toBe(theirs);
  await expect(run(1, { out: join(folder, "b.jsonl") })).rejects.toThrow(/is writing this file/);
});
