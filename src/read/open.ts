import { readFileSync } from "node:fs";
import { parse as parsePath } from "node:path";
import type { Batch, Origin } from "./batch.js";
import { batchOfColumns, batchOfRows } from "./containers/batches.js";
import type { Columns, Input, Row } from "./input.js";

/** The settings that decide how an input is opened. */
export interface OpenOptions {
  format?: string | undefined;
  encoding?: string | undefined;
}

/** The rows of every source in turn. */
export async function* openInput(
  input: Input,
  options: OpenOptions,
  role: "answers" | "labels",
): AsyncIterable<Batch> {
  const name = role === "labels" ? "labels" : "rows";
  const origin: Origin = {
    source: name,
    name,
    format: "rows",
    standard: false,
    decimalComma: false,
  };
  const run = { origin, place: (row: number) => `${name}, row ${row + 1}` };
  if (typeof input === "string") yield await openFile(input, options);
  else if (Array.isArray(input) && typeof input[0] === "string") {
    for (const path of input as string[]) yield await openFile(path, options);
  } else if (Symbol.iterator in input || Symbol.asyncIterator in input) {
    const rows: Row[] = [];
    for await (const row of input as AsyncIterable<Row>) rows.push(row);
    yield batchOfRows(run, rows);
  } else {
    const cells = Object.values(input as Columns);
    yield batchOfColumns(run, Object.keys(input), cells[0]?.length ?? 0, (at) => cells[at]!);
  }
}

async function openFile(path: string, options: OpenOptions): Promise<Batch> {
  const text = new TextDecoder(options.encoding)
    .decode(readFileSync(path === "-" ? 0 : path))
    .trim();
  const source = path === "-" ? "standard input" : path;
  const format = text[0] === "[" ? "json" : text[0] === "{" ? "jsonl" : "csv";
  const origin = {
    source,
    name: parsePath(path).name,
    format,
    standard: false,
    decimalComma: false,
  };
  const run = {
    origin,
    place: (row: number) => `${source}, line ${row + (format === "csv" ? 2 : 1)}`,
  };
  if (format === "json") return batchOfRows(run, JSON.parse(text) as Row[]);
  if (format === "jsonl")
    return batchOfRows(
      run,
      text.split("\n").map((line) => JSON.parse(line) as Row),
    );
  const { parse } = await import("csv-parse/sync");
  const [header = [], ...records] = parse(text, { delimiter: /^.*\t/.test(text) ? "\t" : "," });
  return batchOfColumns(run, header, records.length, (at) => records.map((record) => record[at]));
}
