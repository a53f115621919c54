import type { Batch, Origin } from "../batch.js";
import { getterOf, pluck, splitsOf } from "./paths.js";

const NONE: ReadonlyMap<string, number> = new Map();

type Cells = ArrayLike<unknown>;

/** What every batch has, however its cells are stored. */
export interface Run {
  origin: Origin;
  place: (row: number) => string;
  setAside?: ReadonlyMap<string, number>;
}

/** A batch of objects, one for each row. */
export function batchOfRows(run: Run, rows: readonly object[]): Batch {
  return {
    setAside: NONE,
    ...run,
    columns: keysOf(rows),
    length: rows.length,
    read: async (names) => names.map((name) => pluck(rows, getterOf(name))),
  };
}

/** A batch whose columns are fetched by their position, and only when they are wanted. */
export function batchOfColumns(
  run: Run,
  columns: readonly string[],
  length: number,
  cellsAt: (position: number) => Cells | Promise<Cells>,
): Batch {
  async function readOne(name: string): Promise<Cells | undefined> {
    if (columns.includes(name)) return cellsAt(columns.indexOf(name));
    for (const [column, rest] of splitsOf(name)) {
      if (!columns.includes(column)) continue;
      const cells = pluck(await cellsAt(columns.indexOf(column)), getterOf(rest));
      if (cells) return cells;
    }
    return undefined;
  }
  return {
    setAside: NONE,
    ...run,
    columns,
    length,
    read: (names) => Promise.all(names.map(readOne)),
  };
}

function keysOf(rows: readonly object[]): string[] {
  const keys = new Set<string>();
  for (const row of rows) for (const key in row) keys.add(key);
  return [...keys];
}
