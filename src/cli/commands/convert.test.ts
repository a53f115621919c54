import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { calibrant, scratch } from "../../testing/cli.js";

const SHEET = "ID;Verdict;Prob;Truth\nitem10;no;80%;No\n=item9;yes;0,7;\nitem11;;;yes\n";
const STANDARD = `item,check,grader,probability,error,label,kind,pass
'=item9,default,,0.7,,,binary,yes
item10,default,,0.2,,no,binary,yes
item11,default,,,no answer,yes,binary,yes
`;

test("prints the standard table, and says how the columns were read", async () => {
  const { status, stdout, stderr } = await calibrant(["convert", "sheet.csv"], {
    cwd: scratch({ "sheet.csv": SHEET }),
  });
  expect([status, stdout]).toEqual([0, STANDARD]);
  expect(stderr).toContain("Truth");
});

test.each(["out.csv", "out.json", "out.jsonl"])("%s reads back unchanged", async (out) => {
  const cwd = scratch({ "sheet.csv": SHEET });
  await calibrant(["convert", "sheet.csv", "--out", out], { cwd });
  expect((await calibrant(["convert", out], { cwd })).stdout).toBe(STANDARD);
});

test("the result of --json reads back too", async () => {
  const cwd = scratch({ "sheet.csv": SHEET });
  const input = (await calibrant(["convert", "sheet.csv", "--json"], { cwd })).stdout;
  expect((await calibrant(["convert", "-", "--records", "rows"], { input })).stdout).toBe(STANDARD);
});

test("never writes over its input", async () => {
  const cwd = scratch({ "sheet.csv": SHEET });
  const { status } = await calibrant(["convert", "sheet.csv", "--out", "sheet.csv"], { cwd });
  expect([status, readFileSync(join(cwd, "sheet.csv"), "utf8")]).toEqual([2, SHEET]);
});
