import { type Column, type RichCell, type Table, tableIn } from "./document.js";
import { indent, type Line, lineWidth, plain, runsOf, wordsOf, wrap } from "./terminal-text.js";

const GAP = 2;
/** A longer word may be broken to keep the table a table. */
const LONGEST_WHOLE_WORD = 28;

/** A cell's paragraphs: its text, and its detail if it has one. */
type Content = Line[];

/** Columns side by side, wrapped to fit; or, where they cannot fit, one record after another. */
export function tableLines(table: Table, width: number): Line[] {
  const { columns, rows } = tableIn("summary", table);
  const header = columns.map(({ label }): Content => [runsOf(label, "quiet")]);
  const body = rows.map((row) => row.map(contentOf));
  const widths = fitColumns(header, body, width - GAP * (columns.length - 1));
  if (widths === null) return body.flatMap((row) => recordLines(row, header, width));

  const rule = widths.map((size): Content => [runsOf("─".repeat(size), "quiet")]);
  return [header, rule, ...body].flatMap((row) => rowLines(row, columns, widths));
}

function contentOf({ text, detail }: RichCell): Content {
  return detail === undefined ? [runsOf(text)] : [runsOf(text), runsOf(detail, "quiet")];
}

/** Narrows the column with the most to spare until all fit, or gives null if they never do. */
function fitColumns(header: Content[], body: Content[][], room: number): number[] | null {
  const widest = (lines: Line[]) =>
    lines.reduce((most, line) => Math.max(most, lineWidth(line)), 1);
  const texts = header.map((label, index) => [...label, ...body.flatMap((row) => row[index]!)]);
  const widths = texts.map((lines) => Math.min(room, widest(lines)));
  const least = texts.map((lines) => Math.min(LONGEST_WHOLE_WORD, widest(lines.flatMap(wordsOf))));
  const total = (sizes: number[]) => sizes.reduce((sum, size) => sum + size, 0);
  if (total(least) > room) return null;

  const unwrapped = least.map((size, index) =>
    Math.max(size, widest(body.flatMap((row) => row[index]!))),
  );
  // Headers wrap before any cell does.
  for (const floor of [unwrapped, least]) {
    while (total(widths) > room) {
      const spare = widths.map((size, index) => size - floor[index]!);
      if (Math.max(...spare) <= 0) break;
      widths[spare.indexOf(Math.max(...spare))]!--;
    }
  }
  return widths;
}

function rowLines(row: Content[], columns: Column[], widths: number[]): Line[] {
  const cells = row.map((content, index) => content.flatMap((line) => wrap(line, widths[index]!)));
  const height = Math.max(...cells.map((lines) => lines.length));
  return Array.from({ length: height }, (_, level) =>
    cells.flatMap((lines, index) => {
      const line = lines[level] ?? [];
      const padding = plain(" ".repeat(Math.max(0, widths[index]! - lineWidth(line))));
      const aligned = columns[index]!.numeric ? [padding, ...line] : [...line, padding];
      return [...aligned, plain(" ".repeat(GAP))];
    }),
  );
}

function recordLines(row: Content[], header: Content[], width: number): Line[] {
  return row.flatMap((content, index) => {
    const text = content.flatMap((line, part) => (part === 0 ? line : [plain(", "), ...line]));
    if (index === 0) return wrap(text, width);
    if (lineWidth(text) === 0) return [];
    return indent(wrap([...header[index]![0]!, plain(": "), ...text], width - 4), "  ", "    ");
  });
}
