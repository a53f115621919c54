import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { report } from "../analysis/report/report.js";
import { folderWithQueue, readJsonLines, startReview } from "../testing/gate.js";
import { entryId, readQueue } from "./queue.js";
import { readStore, storeJudgements } from "./store.js";

async function setUp(size: number) {
  const cwd = await folderWithQueue(size);
  const store = join(cwd, "calibrant-labels.jsonl");
  const entries = readQueue(join(cwd, "calibrant-queue.jsonl"));
  return {
    cwd,
    store,
    labelling: entries.map(
      (entry) => ({ type: "label", id: entryId(entry), label: "yes", note: "" }) as const,
    ),
    add: (index: number, label: string | null) =>
      storeJudgements(store, [{ entry: entries[index]!, rater: "ann", label, note: "é" }]),
    labelled: async () =>
      (await report(join(cwd, "in.jsonl"), { labels: store })).groups[0]!.labelled,
  };
}

test("is a label file, in which an undo takes a label back", async () => {
  const { add, labelled } = await setUp(3);
  add(0, "yes");
  add(1, "no");
  expect(await labelled()).toBe(2);
  add(1, null);
  expect(await labelled()).toBe(1);
});

test("a line torn at any byte is passed over, and cut off by the next label", async () => {
  const { store, add, labelled } = await setUp(2);
  add(0, "yes");
  const line = readFileSync(store);
  for (let cut = 1; cut < line.length - 1; cut++) {
    writeFileSync(store, Buffer.concat([line, line.subarray(0, cut)]));
    expect(readStore(store)).toHaveLength(1);
    expect(await labelled(), `cut at ${cut}`).toBe(1);
  }
  add(1, "no");
  expect(readJsonLines(store).map(({ label }) => label)).toEqual(["yes", "no"]);
});

test("a whole line that lost only its line break is kept, and a dead writer's lock is broken", async () => {
  const { store, add } = await setUp(2);
  add(0, "yes");
  writeFileSync(store, readFileSync(store, "utf8").trim());
  mkdirSync(`${store}.lock`);
  utimesSync(`${store}.lock`, 0, 0);
  add(1, "no");
  expect(readJsonLines(store)).toHaveLength(2);
});

test.each([
  ["<<<<<<< HEAD", "merge marker"],
  ['{"format":2,"item":"a"}', "Upgrade"],
  ["item,label", "not a line of a label store"],
])("a file with the line %s is refused, and not added to", async (line, message) => {
  const { store, add } = await setUp(1);
  appendFileSync(store, line);
  expect(() => add(0, "yes")).toThrow(message);
  expect(readFileSync(store, "utf8")).toBe(line);
});

test("an acknowledged label survives kill -9", async () => {
  const { cwd, store, labelling } = await setUp(40);
  const server = await startReview(cwd, "ann");
  const saved: string[] = [];
  const sent = labelling.map(async (action) => {
    await server.act(action);
    if (saved.push(action.id) === 10) await server.stop("SIGKILL");
  });
  await Promise.allSettled(sent);
  const items = readQueue(join(cwd, "calibrant-queue.jsonl"))
    .filter((entry) => saved.includes(entryId(entry)))
    .map(({ item }) => item);
  expect(items.length).toBeGreaterThanOrEqual(10);
  expect(readStore(store).map(({ item }) => item)).toEqual(expect.arrayContaining(items));
});

test("a write that runs out of room gives an error and leaves no trace", async () => {
  const { cwd, store, labelling } = await setUp(2);
  const server = await startReview(cwd, "ann", "ulimit -f 1");
  try {
    await server.act(labelling[0]!);
    const before = readFileSync(store, "utf8");
    await expect(server.act({ ...labelling[1]!, note: "x".repeat(1500) })).rejects.toThrow(
      "Nothing was saved",
    );
    expect(readFileSync(store, "utf8")).toBe(before);
    expect(await server.act({ type: "look" })).toMatchObject({ done: 1 });
  } finally {
    await server.stop();
  }
});

test("two writers lose nothing", async () => {
  const { cwd, store, labelling } = await setUp(40);
  const servers = await Promise.all(["ann", "bo"].map((rater) => startReview(cwd, rater)));
  try {
    await Promise.all(labelling.flatMap((action) => servers.map((server) => server.act(action))));
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
  expect(
    new Set(readJsonLines(store).map(({ item, rater }) => JSON.stringify([item, rater]))).size,
  ).toBe(80);
});

test("git merges two branches' labels, and the later of a rater's still stands", async () => {
  const { cwd, store, add, labelled } = await setUp(3);
  const git = (...args: string[]) =>
    execFileSync(
      "git",
      [
        "-c",
        "user.name=t",
        "-c",
        "user.email=t@example.com",
        "-c",
        "commit.gpgsign=false",
        ...args,
      ],
      { cwd, stdio: "pipe" },
    );
  git("init", "-b", "main");
  add(0, "yes");
  git("add", ".");
  git("commit", "-m", "first");
  git("switch", "-c", "other");
  add(1, "yes");
  add(2, "no");
  git("commit", "-am", "other");
  git("switch", "main");
  add(1, "no");
  add(1, "yes");
  add(1, null);
  git("commit", "-am", "undo");
  git("merge", "other", "-m", "merge");
  expect(readJsonLines(store)).toHaveLength(6);
  expect(await labelled()).toBe(2);
});
