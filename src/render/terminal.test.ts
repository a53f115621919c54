import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { documentAround } from "../testing/documents.js";
import type { Block } from "./document.js";
import { toTerminal } from "./terminal.js";

const show = (blocks: Block[], colour = false) =>
  toTerminal({ title: "", answer: "Fine.", nextStep: null, blocks }, { colour });

test("no text makes a line wider than 80 columns, or reaches the terminal as a control", () => {
  const pieces = fc.constantFrom(
    "a",
    " ",
    "語",
    "😀",
    "é",
    "❤️",
    "\x1b[2J",
    "\r",
    "\n",
    "\u202e",
    "\x9b",
    "long-word-".repeat(5),
  );
  fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 60, size: "max" }), (text) => {
      for (const line of toTerminal(documentAround(text), { colour: false }).split("\n")) {
        expect(stringWidth(line)).toBeLessThanOrEqual(80);
        expect(line).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("columns line up under wide characters, with numbers to the right", () => {
  const columns = [
    { label: "Check" },
    { label: "Hidden", only: "page" as const },
    { label: "Items", numeric: true },
  ];
  const rows = [
    ["日本語版", "x", "7"],
    ["scope", "x", "120"],
  ];
  expect(
    show([{ type: "table", columns, rows }])
      .split("\n")
      .slice(2, -1),
  ).toEqual(["Check     Items", "────────  ─────", "日本語版      7", "scope       120"]);
});

test("a table that cannot fit becomes records, and loses nothing", () => {
  const columns = Array.from({ length: 12 }, (_, index) => ({ label: `Column-${index}` }));
  const text = show([
    { type: "table", columns, rows: [columns.map((_, index) => `value-${index}`)] },
  ]);
  expect(text).toContain("value-0\n  Column-1: value-1\n");
  expect(text).toContain("  Column-11: value-11\n");
});

test("colour is used only when asked for, and page-only blocks are left out", () => {
  const blocks: Block[] = [
    { type: "paragraph", text: { badge: "Failed", tone: "bad" } },
    { type: "paragraph", text: "Detail", only: "page" },
  ];
  expect(show(blocks)).toBe("Fine.\n\nFailed\n");
  expect(show(blocks, true)).toContain("\x1b[31mFailed\x1b[0m");
});

test("every line of a numeric cell ends at the column's edge, however long its detail", () => {
  const columns = [{ label: "Check" }, { label: "Figure", numeric: true }];
  const rows = [["scope", { text: "0.07", detail: "0.025 to 0.103, ".repeat(12) }]];
  const lines = show([{ type: "table", columns, rows }])
    .trim()
    .split("\n")
    .slice(2);
  expect(lines.length).toBeGreaterThan(5);
  expect(new Set(lines.map(({ length }) => length))).toEqual(new Set([80]));
});
