import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { cliPath, scratch } from "../../testing/cli.js";
import { jsonLines } from "../../testing/gate.js";
import { PLAIN, rowsOf } from "../../testing/sturdy/suites.js";

const files = {
  "a.jsonl": jsonLines(rowsOf(PLAIN, 1)),
  "policy.json": JSON.stringify({ format: 1, checks: { c0: { failBelow: 0.5, passAt: 0.9 } } }),
};

const start = (command: string, cwd: string) =>
  spawn(process.execPath, [cliPath, ...command.split(" ")], { cwd });

test.each([
  ["report a.jsonl --json", 0],
  ["convert a.jsonl", 0],
  ["gate a.jsonl --policy policy.json", 1],
  ["report missing.csv", 2],
])("closed pipes leave the status of `%s` at %i", async (command, status) => {
  const child = start(command, scratch(files));
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([status, null]);
});

test("Ctrl-C stops a command that is waiting for its input", async () => {
  const cwd = scratch();
  const child = start("report -", cwd);
  const stderr = text(child.stderr);
  child.stdin.on("error", () => {});
  // More than a pipe holds, so that the command is known to be reading.
  await new Promise((done) => child.stdin.write(files["a.jsonl"].repeat(20), done));
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect([await stderr, readdirSync(cwd)]).toEqual(["", []]);
});

test("Ctrl-C while a file is being written leaves the old one or the whole new one", async () => {
  const rows = 50_000;
  const cwd = scratch({ "a.csv": `probability\n${"0.5\n".repeat(rows)}`, "out.csv": "old\n" });
  const watcher = watch(cwd);
  const child = start("convert a.csv --out out.csv", cwd);
  const exited = once(child, "exit");
  await once(watcher, "change");
  child.kill("SIGINT");
  watcher.close();
  expect(await exited).toEqual([null, "SIGINT"]);
  expect(readdirSync(cwd).sort()).toEqual(["a.csv", "out.csv"]);
  expect([1, rows + 1]).toContain(
    readFileSync(join(cwd, "out.csv"), "utf8").split("\n").length - 1,
  );
});
