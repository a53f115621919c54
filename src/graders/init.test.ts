import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { calibrant, calibrantJson, scratch } from "../testing/cli.js";
import { init } from "./init.js";

test("the starter is a suite that grade accepts, and is never written over", async () => {
  const cwd = scratch({ "items.csv": "item,state\na,hello\n" });
  expect((await calibrant(["init"], { cwd })).status).toBe(0);
  expect(await calibrantJson(["grade", "items.csv", "--dry-run"], cwd)).toMatchObject({
    requests: 1,
    remaining: 3,
  });
  expect(await calibrant(["init"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("exists already"),
  });
});

test("a starter from data keeps the flags that the data needed", async () => {
  const cwd = scratch({ "a.csv": "item,x\na,0.9\nb,0.2\n", "l.csv": "item,label\na,yes\nb,no\n" });
  const flags = ["--map", "probability=x", "--labels", "l.csv", "--pass", "no"];
  const flagged = await calibrantJson(["report", "a.csv", ...flags], cwd);
  await calibrant(["init", "a.csv", ...flags, "--out", "sub/c.yaml"], { cwd });
  expect(parse(readFileSync(join(cwd, "sub/c.yaml"), "utf8")).checks).toEqual({
    default: { type: "noul", pass: "no" },
  });
  expect(await calibrantJson(["report", "a.csv", "--config", "sub/c.yaml"], cwd)).toEqual(flagged);
});

test("odd names come back unchanged", async () => {
  const check = 'a: b\n# "c"';
  const levels = ["null", "1.10", "x, y"];
  const { config } = await init([{ check, probabilities: [0.2, 0.3, 0.5] }], { levels });
  expect(parse(config).checks).toEqual({ [check]: { type: "score", levels, pass: "x, y" } });
});
