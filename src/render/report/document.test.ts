import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { report } from "../../analysis/report/report.js";
import type { ReportOptions } from "../../model/options/report.js";
import { seededRandom } from "../../stats/random.js";
import { scratch } from "../../testing/cli.js";
import { toHtml } from "../html.js";
import { toMarkdown } from "../markdown.js";
import { toTerminal } from "../terminal.js";
import { reportDocument } from "./document.js";
import { reportTable } from "./table.js";

type Row = Record<string, unknown>;

/** Mostly sure scores from 0.02 to 0.98, each labelled yes in exactly its share of 50 items. */
function calibratedRows(
  edit: (probability: number, label: number, index: number) => Row = () => ({}),
): Row[] {
  const scores = [0.02, 0.02, 0.02, 0.1, 0.5, 0.9, 0.98, 0.98, 0.98, 0.98, 0.98, 0.98];
  return Array.from({ length: 50 * scores.length }, (_, index) => {
    const probability = scores[Math.floor(index / 50)]!;
    const label = Number(index % 50 < Math.round(probability * 50));
    return {
      item: `i${index}`,
      check: "scope",
      grader: "wren",
      probability,
      label,
      ...edit(probability, label, index),
    };
  }).map((row) =>
    Object.fromEntries(Object.entries(row).filter(([, value]) => value !== undefined)),
  );
}

async function show(rows: Row[], options: ReportOptions = {}) {
  const result = await report(rows, options);
  const document = reportDocument(result);
  const html = await toHtml(document);
  const page = html.slice(html.indexOf("<main>"), html.indexOf("</main>"));
  const terminal = toTerminal(document, { colour: false });
  return {
    result,
    document,
    html,
    page,
    terminal,
    outputs: [page, terminal, toMarkdown(document)],
  };
}

const noProbability = { probability: undefined };
const STATES: [name: string, rows: Row[], answer: RegExp, options?: ReportOptions][] = [
  [
    "calibrated",
    calibratedRows(),
    /^The grader is calibrated within noise; \d+% of items can be passed or failed/,
  ],
  [
    "under-confident",
    calibratedRows((p) => ({ probability: 0.3 + 0.4 * p })),
    /^The grader is under-confident/,
  ],
  ["no labels", calibratedRows(() => ({ label: undefined })), /^Calibration needs labels/],
  ["one row", calibratedRows().slice(1, 2), /too few labels.*every item goes to review/],
  [
    "biased labels",
    calibratedRows((p) => (p === 0.5 ? {} : { label: null })),
    /not a random sample/,
  ],
  [
    "verdicts",
    calibratedRows((p) => ({ ...noProbability, predicted: p > 0.5 ? "yes" : "no" })),
    /^Agreement with the labels is 93%/,
  ],
  [
    "ratings",
    calibratedRows((p) => ({ ...noProbability, rating: 1 + Math.round(4 * p) })),
    /cannot be measured/,
  ],
  ["failures", calibratedRows(() => ({ probability: null })), /^Every answer is missing or failed/],
  ["unnamed items", calibratedRows(() => ({ item: undefined })), /^The grader is calibrated/],
  ["long names", calibratedRows(() => ({ check: "c".repeat(5000) })), /^The grader is calibrated/],
];

describe.each(STATES)("%s", (_, rows, answer, options) => {
  test("opens with the answer, fits a terminal and shows no broken value", async () => {
    const { document, terminal, outputs } = await show(rows, options);
    expect(document.answer).toMatch(answer);
    expect(document.nextStep).not.toBeNull();
    expect(terminal.split("\n").filter((line) => line.length > 80)).toEqual([]);
    for (const output of outputs) expect(output).not.toMatch(/NaN|Infinity|undefined|\[object/);
  });
});

test("the worst check comes first", async () => {
  const lenient = calibratedRows((p) => ({ check: "z-lenient", probability: 0.5 + p / 2 }));
  const { outputs } = await show([...calibratedRows(), ...lenient]);
  for (const output of outputs)
    expect(output.indexOf("z-lenient")).toBeLessThan(output.lastIndexOf("scope"));
});

test("lines cannot be tried on labels that do not stand for all items", async () => {
  expect((await show(calibratedRows())).page).toContain("data-script");
  const biased = await show(calibratedRows((p) => (p === 0.5 ? {} : { label: null })));
  expect(biased.page).not.toContain("data-script");
});

test("labels that joined no answer are pointed out above the checks", async () => {
  const folder = scratch({ "labels.csv": "item,check,label\ni0,scope,no\nstray,scope,no\n" });
  const labels = join(folder, "labels.csv");
  const { page } = await show(
    calibratedRows(() => ({ label: undefined })),
    { labels },
  );
  expect(page.slice(0, page.indexOf("<section"))).toContain("1 label without an answer");
  expect(page).toContain("stray");
});

test("slices of one check are told apart", async () => {
  const rows = calibratedRows((_, __, index) => ({ area: index % 2 ? "api" : "web" }));
  const { outputs } = await show(rows, { by: "area" });
  for (const output of outputs)
    expect(output.match(/area=(api|web)/g)).toEqual(
      expect.arrayContaining(["area=api", "area=web"]),
    );
});

test("labels that are not human are said to be so, and never called people", async () => {
  const { outputs, result } = await show(calibratedRows(() => ({ label_source: "big-model" })));
  for (const output of outputs) {
    expect(output).toContain("big-model");
    expect(output).not.toMatch(/people|person/i);
  }
  expect(reportTable(result).rows[0]).toContain("big-model");
  expect((await show(calibratedRows())).terminal).not.toContain("not human");
});

test("among 1,000 classes, an accepted answer is never said to pass", async () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 2000 }, (_, index) => {
    const probability = index % 4 ? 0.99 : 0.5;
    const label = `class-${(index + Number(random() > probability)) % 1000}`;
    return { predicted: `class-${index % 1000}`, probability, label };
  });
  const { outputs, html } = await show(rows);
  for (const output of outputs) {
    expect(output).toContain("Accept");
    expect(output.replace(/<[^>]*>|--pass/g, "")).not.toMatch(/\bpass(ed)?\b/i);
  }
  expect(html.length).toBeLessThan(100_000);
});

test("a page of very many groups stays under 5 MB, and says what it leaves out", async () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 210 * 100 }, (_, index) => {
    const probability = random();
    return {
      item: `i${index}`,
      check: `c${index % 210}`,
      probability,
      label: Number(random() < probability),
    };
  });
  const { html, page, terminal } = await show(rows);
  expect(Buffer.byteLength(html)).toBeLessThan(5_000_000);
  expect(page.match(/<section id="check/g)).toHaveLength(200);
  expect(page).toContain("Of 210 checks, the 25 that most need attention are shown in full");
  expect(terminal).toContain("Of 210 checks, these are the 50");
});

test("so does a page with very many bins", async () => {
  const random = seededRandom(1);
  const rows = Array.from({ length: 30 * 2000 }, (_, index) => {
    const probability = random();
    return { check: `c${index % 30}`, probability, label: Number(random() < probability) };
  });
  const { html, page } = await show(rows, { bins: 1000, binning: "equal-mass" });
  expect(Buffer.byteLength(html)).toBeLessThan(5_000_000);
  expect(page).toContain("Of 30 checks, the 2 that most need attention are shown in full");
});

test("a check with no name is not called default", async () => {
  const { outputs } = await show(calibratedRows(() => ({ check: undefined })));
  expect(outputs[0]).toContain("Unnamed check");
  for (const output of outputs) expect(output).not.toMatch(/\bdefault\b/);
});

test("the table holds each group's figures unrounded", async () => {
  const result = await report(calibratedRows());
  const { columns, rows } = reportTable(result);
  const row = new Map(columns.map((column, index) => [column, rows[0]![index]]));
  expect(row.size).toBe(columns.length);
  // Nine cells of p(1 − p) = 0.0196, two of 0.09 and one of 0.25.
  expect(row.get("brier")).toBeCloseTo((9 * 0.0196 + 2 * 0.09 + 0.25) / 12, 12);
  expect(row.get("passAt")).toBe(result.groups[0]!.band.passAt);
  expect(row.get("acceptAt")).toBeNull();
});
