import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync, watch } from "node:fs";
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

// BSD's `script` takes other arguments.
test.runIf(process.platform === "linux")(
  "on a terminal, long work shows its progress",
  async () => {
    const command = `(while :; do cat a.jsonl || exit; sleep 0.05; done) | "$NODE" "$CLI" report -`;
    const child = spawn("script", ["-qec", command, "/dev/null"], {
      cwd: scratch(files),
      env: { ...process.env, NODE: process.execPath, CLI: cliPath, SHELL: "/bin/sh" },
    });
    let screen = "";
    child.stdout.on("data", (bytes: Buffer) => {
      screen += bytes.toString();
      if (/Reading rows: \d/.test(screen)) child.stdin.write("\u0003");
    });
    child.stdin.on("error", () => {});
    expect(await once(child, "close")).toEqual([130, null]);
    expect(screen).toMatch(/Reading rows: [\d,]+\r/);
    expect(screen).not.toContain("Error");
  },
);

test.runIf(process.platform === "linux")("a result that cannot be printed is no pass", () => {
  const stdout = openSync("/dev/full", "w");
  const { status, stderr } = spawnSync(process.execPath, [cliPath, "report", "a.jsonl", "--json"], {
    cwd: scratch(files),
    stdio: ["ignore", stdout, "pipe"],
    encoding: "utf8",
  });
  closeSync(stdout);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Cannot write the result")]);
});
