import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Report } from "../../analysis/report/types.js";
import { calibrant, calibrantJson, scratch } from "../../testing/cli.js";

/** One item in twenty scores low and is bad. */
const isBad = (item: string) => Number(item.slice(1)) % 20 === 0;
const names = Array.from({ length: 4000 }, (_, index) => `i${index}`);
const answers = `item,probability,text\n${names.map((item) => `${item},${isBad(item) ? 0.05 : 0.99},=${item}\n`).join("")}`;
const labelOf = (item: string) => (isBad(item) ? "fail" : "pass");

test("two filled sheets are valid labels, and certify both lines", async () => {
  const cwd = scratch({ "a.csv": answers });
  const read = (name: string) => readFileSync(join(cwd, name), "utf8");
  await calibrant(["sample", "a.csv", "--size", "40", "--show", "text", "--out", "1.csv"], { cwd });
  expect(read("1.csv")).toMatch(
    /^item,check,label,sample_rate,text\n(i\d+,default,,0\.\d+,'=i\d+\n){40}$/,
  );
  const fill = (_: string, item: string) => `${item},default,${labelOf(item)},`;
  writeFileSync(join(cwd, "1.csv"), read("1.csv").replace(/^(i\d+),default,,/gm, fill));

  await calibrant(["sample", "a.csv", "--labels", "1.csv", "--out", "2.jsonl"], { cwd });
  const rows = read("2.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const filled = rows.map((row) => (row.remark ? row : { ...row, label: labelOf(row.item) }));
  writeFileSync(join(cwd, "2.jsonl"), filled.map((row) => JSON.stringify(row)).join("\n"));

  const args = ["report", "a.csv", "--labels", "1.csv", "--labels", "2.jsonl"];
  const { groups }: Report = await calibrantJson(args, cwd);
  expect(groups[0]).toMatchObject({ labelled: 140, band: { passAt: 0.99, failBelow: 0.06 } });
  expect(groups[0]!.sampling.note).not.toContain("no label yet");
  expect(groups[0]!.band.badShare.value).toBeCloseTo(0.05, 1);
});

test("a sheet that may hold labels is never replaced", async () => {
  const cwd = scratch({ "a.csv": answers, "calibrant-sample.csv": "item,label\ni1,pass\n" });
  const { status, stderr } = await calibrant(["sample", "a.csv"], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining("may hold labels")]);
  expect(readFileSync(join(cwd, "calibrant-sample.csv"), "utf8")).toBe("item,label\ni1,pass\n");
});
