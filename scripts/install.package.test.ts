import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { projectRoot, scratch } from "../src/testing/cli.js";

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
const tool = (name) => join(projectRoot, "node_modules", ".bin", name);

const consumer = {
  "package.json": '{ "type": "module", "private": true }',
  "scores.csv": "item,probability,label\na,0.9,yes\nb,0.3,no\n",
  "main.ts": `
    import { type Report, report } from "calibrant";
    const result: Report = await report([{ probability: 0.9, label: true }, { probability: 0.3, label: false }]);
    // @ts-expect-error The options are typed.
    const mistyped = () => report([], { bins: "many" });
    console.log(result.groups[0]?.metrics.brier.value);
  `,
};

let tarball;
beforeAll(() => {
  const folder = scratch();
  run(projectRoot, "npm", "pack", "--pack-destination", folder);
  tarball = join(folder, readdirSync(folder)[0]);
});

test("the package passes publint and holds only what users need", () => {
  run(projectRoot, tool("publint"), "run", tarball, "--strict");
  const paths = run(projectRoot, "tar", "-tzf", tarball).trim().split("\n");
  const expected = /^package\/(dist\/|schemas\/|package\.json|README\.md|CHANGELOG\.md|LICENSE)/;
  expect(paths.filter((path) => !expected.test(path) || /\.test\.|testing/.test(path))).toEqual([]);
});

describe.each([
  ["npm pack", () => tarball],
  ["a git URL", () => `git+${pathToFileURL(projectRoot).href}`],
])("installed from %s", (_, source) => {
  let folder;
  beforeAll(() => {
    folder = scratch(consumer);
    run(folder, "npm", "install", "--no-audit", "--no-fund", source());
  });

  // (0.1² + 0.3²) / 2
  const brier = 0.05;

  test("the command works", () => {
    const command = join(folder, "node_modules", ".bin", "calibrant");
    const { groups } = JSON.parse(run(folder, command, "report", "scores.csv", "--json"));
    expect(groups[0].metrics.brier.value).toBeCloseTo(brier, 12);
    run(folder, command, "report", "scores.csv");
    expect(readdirSync(folder)).toContain("calibrant-report.html");
  });

  test("the library works, and its types need nothing else installed", () => {
    run(folder, tool("tsc"), "main.ts", "--strict", "--module", "nodenext", "--target", "es2022");
    expect(Number(run(folder, process.execPath, "main.js"))).toBeCloseTo(brier, 12);
  });
});
