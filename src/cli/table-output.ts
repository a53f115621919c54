import { extname } from "node:path";
import { recordsOf } from "../analysis/convert.js";
import type { StandardTable } from "../analysis/standard-table.js";
import { InputError, quote } from "../model/errors.js";
import { protectInputs, writeInParts } from "../model/files.js";
import { reportProgress } from "../model/progress.js";
import { toCsv } from "../render/csv.js";
import { printNotice, printResult } from "./messages.js";

const ROWS_AT_ONCE = 10_000;

type Writer = (table: StandardTable) => Iterable<string>;

function* inBatches<Row>(rows: Iterable<Row>): Generator<Row[]> {
  let batch: Row[] = [];
  let done = 0;
  for (const row of rows) {
    if (batch.push(row) < ROWS_AT_ONCE) continue;
    yield batch;
    reportProgress("Writing rows", (done += batch.length));
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

function* csv({ columns, rows }: StandardTable): Generator<string> {
  const header = toCsv(columns, []);
  yield header;
  for (const batch of inBatches(rows)) yield toCsv(columns, batch).slice(header.length);
}

function* jsonLines(table: StandardTable): Generator<string> {
  for (const batch of inBatches(recordsOf(table)))
    yield batch.map((row) => `${JSON.stringify(row)}\n`).join("");
}

function* json(table: StandardTable): Generator<string> {
  let before = "[\n";
  for (const lines of jsonLines(table)) {
    yield before + lines.trimEnd().replaceAll("\n", ",\n");
    before = ",\n";
  }
  yield "\n]\n";
}

const WRITERS = new Map<string, Writer>([
  [".csv", csv],
  [".jsonl", jsonLines],
  [".json", json],
]);

/**
 * Gives the function that writes a table to `out`, or as CSV to stdout. A bad `out` is refused at
 * once, before any work is done.
 */
export function tableWriter(
  out: string | undefined,
  inputs: readonly unknown[],
): (table: StandardTable) => Promise<void> {
  if (out === undefined)
    return async (table) => {
      for (const text of csv(table)) printResult(text);
    };
  const write = WRITERS.get(extname(out).toLowerCase());
  if (write === undefined)
    throw new InputError(
      `--out is ${quote(out)}.`,
      `End it in ${[...WRITERS.keys()].join(", ")} to choose the form.`,
    );
  protectInputs(out, inputs);
  return async (table) => {
    await writeInParts(out, write(table));
    printNotice(`Wrote ${out}`);
  };
}
