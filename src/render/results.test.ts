import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import {
  charts,
  compare,
  drift,
  gate,
  InputError,
  recalibrate,
  type Renderable,
  render,
  report,
  rules,
  tabulate,
} from "../index.js";
import { calibrant, projectRoot, scratch } from "../testing/cli.js";

const file = (name: string) => join(projectRoot, "datasets", `release-gate${name}.csv`);
const scope = { where: { check: "scope" } };
const policy = { format: 1, checks: { scope: { failBelow: 0.2, passAt: 0.9 } } } as const;

const results: { [Name in keyof Renderable]: () => Promise<Renderable[Name]> } = {
  report: () => report(file(""), scope),
  compare: () => compare(file("-old-judge"), file(""), scope),
  drift: () => drift([file(""), file("-next")], scope),
  gate: () => gate([{ item: "a", check: "scope", probability: 0.1 }], { policy }),
  recalibrate: () => recalibrate(file(""), scope),
  rules: () => rules(join(projectRoot, "datasets", "navigation.jsonl")),
};

describe.each(Object.keys(results) as (keyof Renderable)[])("a result of %s", (name) => {
  test("is shown the same after a trip through JSON, and is left unchanged", async () => {
    const result = await results[name]();
    const stored = JSON.stringify(result);
    for (const form of ["html", "markdown", "text"] as const) {
      expect(await render(name, JSON.parse(stored), form)).toBe(await render(name, result, form));
    }
    expect(JSON.stringify(result)).toBe(stored);
  });

  test("gives a table with a cell for every column", async () => {
    const { columns, rows } = tabulate(name, await results[name]());
    expect(new Set(rows.map((row) => row.length))).toEqual(new Set([new Set(columns).size]));
  });

  test("gives each chart of its page, in order and free of the page's colours", async () => {
    const result = await results[name]();
    const page = await render(name, result, "html");
    const captions = Array.from(page.matchAll(/<figcaption>(.*?)</g), ([, title]) => title);
    const images = await charts(name, result);
    expect(images.map(({ title }) => title)).toEqual(captions);
    for (const { svg } of images) {
      expect(svg).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg" width="\d+" height="\d+"/);
      expect(svg).not.toContain("var(");
    }
  });
});

test("render and tabulate give what the command writes", async () => {
  const result = await results.report();
  const cwd = scratch();
  const written = async (out: string) => {
    await calibrant(["report", file(""), "--where", "check=scope", "--out", out], { cwd });
    return readFileSync(join(cwd, out), "utf8");
  };
  expect(await render("report", result, "markdown")).toBe(await written("a.md"));
  const { columns, rows } = tabulate("report", result);
  const texts = rows.map((row) => row.map((cell) => String((cell as string | null) ?? "")));
  expect(parse(await written("a.csv"), { bom: true })).toEqual([columns, ...texts]);
});

test("a chart names its check, and shows a grader's name in its legend as text", async () => {
  const name = "<b>&var(--x)";
  const set = { "release-gate.csv:grader": name };
  const result = await compare(file("-old-judge"), file(""), { ...scope, set });
  const both = (await charts("compare", result)).at(-1)!;
  expect(both.section).toBe("scope");
  expect(both.svg).toContain(">&lt;b&gt;&amp;var(--x) 2.0</text>");
  expect(both.svg).not.toContain("<b>");
});

test("an unknown result or form is refused, with those that exist", async () => {
  const result = await results.gate();
  await expect(render("gate", result, "pdf" as never)).rejects.toThrow("html, markdown, text");
  await expect(charts("toString" as never, result as never)).rejects.toThrow(InputError);
  expect(() => tabulate("sample" as never, result as never)).toThrow("report, compare");
});
