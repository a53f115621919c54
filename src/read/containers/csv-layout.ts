import { InputError, quote } from "../../model/errors.js";
import { CsvRecords, LINE_BREAK } from "./csv-records.js";
import { extentOf, findHeader, SAMPLE_ROWS } from "./header.js";

const SEPARATORS = [",", "\t", ";", "|"];
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)/i;

/** How a table is written, as its first lines show. */
export interface CsvLayout {
  delimiter: string;
  /** The line that the header is on, and where that line starts in the text. */
  line: number;
  offset: number;
}

interface Trial {
  delimiter: string;
  line: number;
  columns: number;
  /** Rows that fit under the header, less those that do not. */
  fit: number;
}

/** Finds the separator under which most rows fit a header, and that header. */
export async function findLayout(head: string, given: string | undefined): Promise<CsvLayout> {
  const [declaration = "", declared] = SEPARATOR_LINE.exec(head) ?? [];
  const sample = head.slice(declaration.length);
  const named = given === undefined ? declared : delimiterNamed(given);
  const present = SEPARATORS.filter((mark) => mark === "," || sample.includes(mark));
  const trials = await Promise.all(
    (named ? [named] : present).map((mark) => attempt(sample, mark)),
  );
  const best = trials.sort((a, b) => b.fit - a.fit || b.columns - a.columns)[0]!;
  const line = best.line + (declared ? 1 : 0);
  return { delimiter: best.delimiter, line, offset: startOfLine(head, line) };
}

function delimiterNamed(name: string): string {
  if (/^(tab|\\t)$/i.test(name)) return "\t";
  if (/^[^"\r\n]$/.test(name)) return name;
  throw new InputError(`--delimiter is ${quote(name)}.`, "It must be one character, or tab.");
}

async function attempt(sample: string, delimiter: string): Promise<Trial> {
  const rows: string[][] = [];
  const lines: number[] = [];
  const keep = (row: string[], line: number) => {
    rows.push(row);
    lines.push(line);
  };
  const parser = new CsvRecords({ delimiter, to: SAMPLE_ROWS }, keep, String);
  // The sample may end inside a cell. True faults are met again when the table is read.
  await parser.feed(`${sample}\n\n\n\n\n`).catch(() => {});
  const header = findHeader(rows);
  const columns = rows[header]?.length ?? 0;
  const below = rows.slice(header);
  const fitting = below.filter((row) => row.length > 1 && extentOf(row) <= columns).length;
  const fit = columns > 1 ? 2 * fitting - below.length : -Infinity;
  return { delimiter, line: lines[header] ?? 1, columns, fit: Math.max(fit, -SAMPLE_ROWS) };
}

function startOfLine(text: string, line: number): number {
  let offset = 0;
  let reached = 1;
  for (const lineBreak of text.matchAll(LINE_BREAK)) {
    if (reached++ === line) break;
    offset = lineBreak.index + lineBreak[0].length;
  }
  return offset;
}
