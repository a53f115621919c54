import { InputError, quote } from "../../model/errors.js";
import type { Origin } from "../batch.js";
import { textOf } from "../fields/words.js";
import { batchOfColumns, type Cells, numberedRun, type Table } from "./batches.js";
import { extentOf, requireSameCells } from "./header.js";
import { plainNumbers } from "./numbers.js";

export function isCells(value: unknown): value is Cells {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** Named columns of equal length. They are read where they lie. */
export function batchOfNamedColumns(origin: Origin, columns: ReadonlyMap<string, Cells>): Table {
  const names = [...columns.keys()];
  const length = columns.get(names[0] ?? "")?.length ?? 0;
  for (const [name, cells] of columns) {
    if (cells.length === length) continue;
    const problem = `Column ${quote(name)} has ${cells.length} values and ${quote(names[0])} has ${length}.`;
    throw new InputError(problem, "Give every column one value for each row.", origin.source);
  }
  return batchOfColumns(numberedRun(origin), names, length, (name) => {
    const cells = columns.get(name)!;
    const narrow = cells instanceof Float32Array || typeof cells[0] === "bigint";
    return narrow ? Array.from(cells, plainNumbers) : cells;
  });
}

/** A frame's index becomes the column `key`, unless it only numbers the rows. */
export function keepsIndex(index: Cells, columns: readonly string[]): boolean {
  return (
    !columns.includes("key") && Array.from(index).some((key, at) => textOf(key) !== String(at))
  );
}

/** Names apart from rows of cells: a danfo.js DataFrame, or pandas' `orient="split"`. */
export function batchOfFrame(origin: Origin, frame: object): Table | undefined {
  const { columns } = frame as { columns?: unknown };
  if (!Array.isArray(columns) || columns.some(isCells)) return undefined;
  const { values, data, rows, index } = frame as Record<string, unknown>;
  const body = values ?? data ?? rows;
  if (!Array.isArray(body) || !body.every(isCells)) return undefined;
  const names = columns.map(textOf);
  const run = numberedRun(origin);
  const long = body.findIndex(
    (row) => row.length > names.length && extentOf(Array.from(row)) > names.length,
  );
  if (long >= 0) {
    const problem = `The row has ${body[long]!.length} cells, and ${names.length} columns are named.`;
    throw new InputError(problem, "Name every column.", run.place(long));
  }
  const keys = isCells(index) && index.length === body.length && keepsIndex(index, names) && index;
  return batchOfColumns(run, keys ? ["key", ...names] : names, body.length, (name) => {
    if (keys && name === "key") return keys;
    const positions = names.flatMap((other, at) => (other === name ? [at] : []));
    requireSameCells(name, positions, body, run.place);
    return body.map((row) => row[positions[0]!]);
  });
}
