import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { calibrant, calibrantJson, scratch } from "../testing/cli.js";

const SCORES = "item,check,version,probability,label\na,tone,1.10,0.9,yes\nb,tone,1.1,0.3,no\n";
const read = (folder, name) => readFileSync(join(folder, name), "utf8");

describe("output", () => {
  test("by default a summary and a page; with --json no file", async () => {
    const cwd = scratch({ "scores.csv": SCORES });
    await calibrantJson(["report", "scores.csv"], cwd);
    expect(readdirSync(cwd)).toEqual(["scores.csv"]);
    const { status, stderr } = await calibrant(["report", "scores.csv"], { cwd });
    expect(status).toBe(0);
    expect(stderr).toContain("Read scores.csv");
    expect(read(cwd, "calibrant-report.html")).toMatch(/^<!doctype html>/i);
  });

  test.each([
    ["out.md", /^#/],
    ["out.json", /^\{\n {2}"groups"/],
    ["new/folder/out.csv", /^check,/],
  ])("--out %s", async (name, start) => {
    const cwd = scratch({ "scores.csv": SCORES });
    await calibrant(["report", "scores.csv", "--out", name], { cwd });
    expect(read(cwd, name)).toMatch(start);
  });

  test("piped input needs no file name", async () => {
    const { stdout } = await calibrant(["report", "--json"], { input: SCORES });
    expect(JSON.parse(stdout).groups).toHaveLength(2);
  });

  test("a label store may still be empty", async () => {
    const cwd = scratch({ "scores.csv": SCORES, "store.jsonl": "" });
    const { groups } = await calibrantJson(
      ["report", "scores.csv", "--labels", "store.jsonl"],
      cwd,
    );
    expect(groups.map(({ labelled }) => labelled)).toEqual([1, 1]);
  });

  test("--labels may come before the answers", async () => {
    const cwd = scratch({ "a.csv": "item,probability\nx,0.9\n", "l.csv": "item,label\nx,yes\n" });
    const { groups } = await calibrantJson(["report", "--labels", "l.csv", "a.csv"], cwd);
    expect(groups[0].labelled).toBe(1);
  });
});

describe("bad input", () => {
  test("names the file, line, value and remedy, and harms no output", async () => {
    const cwd = scratch({
      "p.csv": "probability,label\n0.1,0\n0.9,1\n1.01,1\n",
      "out.html": "kept",
    });
    const { status, stderr, stdout } = await calibrant(["report", "p.csv", "--out", "out.html"], {
      cwd,
    });
    expect([status, stdout, read(cwd, "out.html")]).toEqual([2, "", "kept"]);
    expect(stderr).toMatch(/^Error: p\.csv, line 4: .*1\.01.*from 0 to 1/);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  test.each([
    [["--out", "scores.csv"], "one of the inputs"],
    [["--out", "link.csv"], "one of the inputs"],
    [["--out", "report.pdf"], ".html, .md, .json or .csv"],
    [["--out", "scores.csv/report.md"], "Cannot write"],
    [["--bins", "0"], '--bins is "0". It must be a whole number'],
    [["--max-false-pass", "5"], "above 0 and below 1"],
    [
      ["--max-flase-pass", "0.1"],
      "Error: Unknown option '--max-flase-pass'. Did you mean --max-false-pass?",
    ],
    [["--config", "absent.yaml"], "absent.yaml: The config file cannot be read"],
  ])("%j", async (flags, message) => {
    const cwd = scratch({ "scores.csv": SCORES });
    symlinkSync("scores.csv", join(cwd, "link.csv"));
    const { status, stderr } = await calibrant(["report", "scores.csv", ...flags], { cwd });
    expect([status, read(cwd, "scores.csv")]).toEqual([2, SCORES]);
    expect(stderr).toContain(message);
  });
});

describe("the config file", () => {
  const groupsWith = async (config, ...flags) => {
    const cwd = scratch({ "scores.csv": SCORES, "calibrant.yaml": config });
    return (await calibrantJson(["report", "scores.csv", ...flags], cwd)).groups;
  };
  const target = async (...given) => (await groupsWith(...given))[0].band.targets.maxFalsePass;

  test("a flag outranks it, and a check's own setting outranks both", async () => {
    expect(await target("max-false-pass: 0.1")).toBe(0.1);
    expect(await target("maxFalsePass: 0.1", "--max-false-pass", "0.2")).toBe(0.2);
    expect(await target("checks: {tone: {maxFalsePass: 0.01}}", "--max-false-pass", "0.2")).toBe(
      0.01,
    );
  });

  test("a version stays text, and --where replaces key by key", async () => {
    const versions = async (...given) => (await groupsWith(...given)).map(({ version }) => version);
    expect(await versions("where: {version: 1.10}")).toEqual(["1.10"]);
    expect(await versions("where: {version: 1.10}", "--where", "check=tone")).toEqual(["1.10"]);
    expect(await versions("where: {version: 1.10}", "--where", "version=1.1")).toEqual(["1.1"]);
  });

  test("its paths start from its own folder", async () => {
    const cwd = scratch({
      "a.csv": "item,probability\nx,0.9\n",
      "evals/l.csv": "item,label\nx,yes\n",
      "evals/c.yaml": "labels: l.csv",
    });
    const { groups } = await calibrantJson(["report", "a.csv", "--config", "evals/c.yaml"], cwd);
    expect(groups[0].labelled).toBe(1);
  });

  test.each([
    ["seed: 1\nchecks:\n  tone:\n    maxFalsePas: 0.01", /line 4: "maxFalsePas" is not a setting/],
    ["bins: ten", /line 1: bins is "ten"/],
    ["seed: 1\nseed: 2", /line 2: Map keys must be unique/],
    ["- a list", /not a mapping/],
  ])("refuses %j", async (config, message) => {
    await expect(groupsWith(config)).rejects.toThrow(message);
  });
});
