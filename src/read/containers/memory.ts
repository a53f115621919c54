import { InputError, quote } from "../../model/errors.js";
import type { Origin } from "../batch.js";
import { batchOfRows, type Cells, numberedRun, type Table } from "./batches.js";
import { batchOfFrame, batchOfNamedColumns, isCells } from "./columns.js";
import { batchOfArray, documentTables } from "./document.js";
import type { Settings } from "./settings.js";

/** Few, since a row may carry a whole trace. */
const STREAMED_ROWS = 512;

/** Rows, columns or a data frame that the caller holds. */
export function memoryTables(
  source: unknown,
  name: string,
  settings: Settings,
): Iterable<Table> | AsyncIterable<Table> {
  const origin = { source: name, name, format: "rows", standard: false, decimalComma: false };
  if (typeof source !== "object" || source === null || source instanceof Promise) {
    const given = source instanceof Promise ? "a promise" : quote(source);
    throw new InputError(
      `The input is ${given}.`,
      "Give a file's path, rows, columns or a data frame.",
    );
  }
  if (Array.isArray(source)) return [batchOfArray(origin, source, settings.skipInvalid)];
  const frame = batchOfFrame({ ...origin, format: "frame" }, source);
  if (frame) return [frame];
  if (Symbol.iterator in source || Symbol.asyncIterator in source) {
    return streamedTables(origin, source as AsyncIterable<unknown>);
  }
  const entries = Object.entries(source);
  return entries.every((entry): entry is [string, Cells] => isCells(entry[1]))
    ? [batchOfNamedColumns({ ...origin, format: "columns" }, new Map(entries))]
    : documentTables(origin, source, settings);
}

async function* streamedTables(
  origin: Origin,
  stream: AsyncIterable<unknown>,
): AsyncIterable<Table> {
  let rows: unknown[] = [];
  let before = 0;
  for await (const row of stream) {
    if (rows.push(row) < STREAMED_ROWS) continue;
    yield batchOfRows(numberedRun(origin, before), rows);
    before += rows.length;
    rows = [];
  }
  yield batchOfRows(numberedRun(origin, before), rows);
}
