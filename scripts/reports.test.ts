import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot, scratch } from "../src/testing/cli.js";

test("the committed reports are what `npm run reports` writes", () => {
  const [committed, fresh] = [join(projectRoot, "reports"), scratch()];
  const args = ["--import", "tsx", "scripts/reports.ts", "--folder", fresh];
  execFileSync(process.execPath, args, { cwd: projectRoot });

  const files = readdirSync(fresh);
  const read = (folder: string, file: string) => readFileSync(join(folder, file), "utf8");
  expect(files).toContain("report.html");
  expect(files.filter((file) => read(fresh, file) !== read(committed, file))).toEqual([]);
});
