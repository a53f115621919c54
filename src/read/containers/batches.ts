import { InputError, quote } from "../../model/errors.js";
import type { Batch, Origin } from "../batch.js";
import { isObject } from "../formats/json.js";
import { parseJsonCell } from "./json-text.js";
import { getterOf, pluck, splitsOf } from "./paths.js";

export type Cells = ArrayLike<unknown>;

/** A batch as a container gives it, before any tool's format has read it. */
export interface Table extends Batch {
  /** The rows, where they are stored as objects. */
  records?: readonly object[];
}

/** What every batch has, however its cells are stored. */
export interface Run {
  origin: Origin;
  place: (row: number) => string;
  setAside?: ReadonlyMap<string, number>;
}

const NONE: ReadonlyMap<string, number> = new Map();

/** Rows that are told apart by their number, as there are no lines to name. */
export function numberedRun(origin: Origin, before = 0, within = origin.source): Run {
  return { origin, place: (row) => `${within}, row ${before + row + 1}` };
}

export function notARow(value: unknown, place: string): InputError {
  const remedy = 'Each row must be an object, such as {"probability": 0.9, "label": true}.';
  return new InputError(`${quote(value)} is not a row.`, remedy, place);
}

/** A batch of objects, one for each row. */
export function batchOfRows(
  { origin, place, setAside = NONE }: Run,
  rows: readonly unknown[],
): Table {
  const keys = new Set<string>();
  for (let row = 0; row < rows.length; row++) {
    const record = rows[row];
    if (!isObject(record)) throw notARow(record, place(row));
    for (const key in record) keys.add(key);
  }
  const read = async (names: readonly string[]) => names.map((name) => pluck(rows, getterOf(name)));
  const records = rows as readonly object[];
  return { origin, place, setAside, columns: [...keys], length: rows.length, read, records };
}

/** A batch whose columns are fetched only when they are wanted. */
export function batchOfColumns(
  { origin, place, setAside = NONE }: Run,
  columns: readonly string[],
  length: number,
  cellsOf: (column: string) => Cells | Promise<Cells>,
): Table {
  async function read(names: readonly string[]): Promise<(Cells | undefined)[]> {
    const parsed = new Map<string, Cells>();
    const found: (Cells | undefined)[] = [];
    for (const name of names) {
      found.push(await (columns.includes(name) ? cellsOf(name) : readPath(name, parsed)));
    }
    return found;
  }

  async function readPath(path: string, parsed: Map<string, Cells>): Promise<Cells | undefined> {
    for (const [column, rest] of splitsOf(path)) {
      if (!columns.includes(column)) continue;
      const values = parsed.get(column) ?? Array.from(await cellsOf(column), parseJsonCell);
      parsed.set(column, values);
      const cells = pluck(values, getterOf(rest));
      if (cells) return cells;
    }
    return undefined;
  }

  return { origin, place, setAside, columns, length, read };
}

export function countIn(counts: Map<string, number>, reason: string, rows = 1): void {
  counts.set(reason, (counts.get(reason) ?? 0) + rows);
}
