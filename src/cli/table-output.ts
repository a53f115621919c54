import { convertedOf, recordsOf } from "../analysis/convert.js";
import { standardTable, type StandardTable } from "../analysis/standard-table.js";
import type { Dataset } from "../model/dataset.js";
import { writeInParts } from "../model/files.js";
import { outputOptions } from "../model/options/common.js";
import { resolveOptions } from "../model/options/resolve.js";
import { reportProgress } from "../model/progress.js";
import { toCsv } from "../render/csv.js";
import { printNotice, printResult } from "./messages.js";
import { extensionOf, guardOutputs } from "./output-file.js";
import { type OutputOptions, printAnnotations, toJson } from "./output.js";

/** Few enough that a batch is garbage before the collector would move it. */
const ROWS_AT_ONCE = 500;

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

const FORMS = [".csv", ".jsonl", ".json"] as const;
const WRITERS = { ".csv": csv, ".jsonl": jsonLines, ".json": json };

/**
 * Reads a dataset and writes it as the standard table: to `--out`, or as CSV to stdout. A bad
 * `--out` is refused before the reading starts.
 */
export async function presentRows(
  inputs: readonly string[],
  options: OutputOptions,
  read: () => Promise<Dataset>,
): Promise<void> {
  const { out, json: asJson } = resolveOptions(outputOptions, options);
  const write = WRITERS[out === undefined ? ".csv" : extensionOf("--out", out, FORMS)];
  guardOutputs([out], inputs, options);

  const dataset = await read();
  printAnnotations(dataset);
  if (out !== undefined) {
    await writeInParts(out, write(standardTable(dataset)));
    printNotice(`Wrote ${out}`);
  }
  if (asJson) printResult(toJson(convertedOf(dataset)));
  else if (out === undefined) for (const text of write(standardTable(dataset))) printResult(text);
}
