import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare } from "../../analysis/compare/compare.js";
import type { Comparison } from "../../analysis/compare/types.js";
import { drift } from "../../analysis/drift/drift.js";
import type { Drift } from "../../analysis/drift/types.js";
import { calibrant, calibrantJson, projectRoot, scratch } from "../../testing/cli.js";
import { gradedRows, wrongOn } from "../../testing/graded-rows.js";

const dataset = (name: string) => join(projectRoot, "datasets", name);
const CONFIG = ["--config", dataset("calibrant.yaml")];
const [old, current, next] = ["-old-judge", "", "-next"].map((end) =>
  dataset(`release-gate${end}.csv`),
);

function jsonLines(items: number, wrong: number, fields = {}): string {
  return gradedRows([0, items], wrongOn(wrong), fields)
    .map((row) => JSON.stringify(row))
    .join("\n");
}

test("compare keeps the old judge where the simulated suite says that it is truly better", async () => {
  const { checks }: Comparison = await calibrantJson(["compare", old!, current!, ...CONFIG]);
  expect(checks.filter(({ verdict }) => verdict === "keep").map(({ check }) => check)).toEqual([
    "plan-followed",
  ]);
});

test("drift pins the simulated regression on its check", async () => {
  const { checks }: Drift = await calibrantJson(["drift", current!, next!, ...CONFIG]);
  expect(checks.filter(({ drifted }) => drifted).map(({ check }) => check)).toEqual([
    "instruction-followed",
  ]);
});

const cwd = () =>
  scratch({
    "old.jsonl": jsonLines(500, 3, { version: "1" }),
    "again.jsonl": jsonLines(500, 3, { version: "1" }),
    "worse.jsonl": jsonLines(500, 6, { version: "1" }),
    "few.jsonl": jsonLines(20, 3),
  });

test.each([
  ["compare old.jsonl again.jsonl", 0, /^Switch to/],
  ["compare old.jsonl worse.jsonl", 1, /^Keep/],
  ["compare few.jsonl old.jsonl", 3, /^Inconclusive/],
  ["compare old.jsonl again.jsonl worse.jsonl", 1, /^Of 2 candidates/],
  ["drift old.jsonl again.jsonl", 0, /^No drift/],
  ["drift old.jsonl worse.jsonl", 1, /^Drift found/],
  ["drift old.jsonl", 2, /^$/],
])("%s exits with %i, and opens with the answer", async (command, status, opening) => {
  const run = await calibrant([...command.split(" "), "--out", "result.md"], { cwd: cwd() });
  expect(run.status).toBe(status);
  expect(run.stdout).toMatch(opening);
});

test("the library gives the JSON that the commands print, and the CSV has its figures", async () => {
  const folder = cwd();
  const files = ["old.jsonl", "worse.jsonl"].map((name) => join(folder, name));
  expect(await calibrantJson(["compare", ...files, "--out", "a.csv"], folder)).toEqual(
    await compare(files[0]!, files[1]!),
  );
  expect(await calibrantJson(["drift", ...files, "--out", "b.csv"], folder)).toEqual(
    await drift(files),
  );
  for (const name of ["a.csv", "b.csv"])
    expect(readFileSync(join(folder, name), "utf8")).toContain(",0.88,0.76,");
});
