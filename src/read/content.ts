import { digestOf } from "../model/digest.js";
import { CONTENT_COLUMNS, HASH_COLUMN } from "../model/content-columns.js";
import type { SourceReading } from "../model/reading.js";
import { plainName } from "./fields/names.js";
import { textOf } from "./fields/words.js";

/** A piece of an item for a person to read, such as its task or its diff. */
export interface Part {
  name: string;
  text: string;
}

export interface Content {
  /** Null if the answers hold neither the item's text nor a hash of it. */
  hash: string | null;
  parts: Part[];
}

/** A row's cells, by column. */
export type CellsOf = (column: string) => unknown;

/** What `calibrant grade` writes in place of the text that it sent. */
export const GRADED_HASH_COLUMN = "state_hash";

/** The columns for the reader to keep. */
export function columnsToKeep(named: readonly string[] | undefined): string[] {
  return [...(named ?? CONTENT_COLUMNS), HASH_COLUMN, GRADED_HASH_COLUMN];
}

/** Where an item's text may be. A column that was read as a field would show the answer. */
export function usualColumns(sources: readonly SourceReading[]): string[] {
  const read = sources
    .filter(({ role }) => role === "answers")
    .flatMap(({ fields }) => Object.entries(fields))
    .filter(([field]) => field !== "item")
    .map(([, column]) => plainName(column.split(/[.[]/)[0]!));
  return CONTENT_COLUMNS.filter((column) => !read.includes(column));
}

/** What these rows were about. Texts that differ all count, whatever their order. */
export function contentOf(rows: readonly CellsOf[], columns: readonly string[]): Content {
  const textsIn = (column: string) => {
    // A checkout on Windows changes line endings, and not the item.
    const texts = rows.map((cellsOf) => textOf(cellsOf(column)).replaceAll("\r\n", "\n"));
    return [...new Set(texts)].filter(Boolean).sort();
  };
  const parts = columns.flatMap((name) => textsIn(name).map((text) => ({ name, text })));
  const hashed = [...parts, ...textsIn(GRADED_HASH_COLUMN)];
  const own = hashed.length === 0 ? null : `c-${digest(hashed)}`;
  return { hash: textsIn(HASH_COLUMN).join() || own, parts };
}

/** 128 bits, so that nobody can craft a second change that inherits the first one's label. */
export function digest(value: unknown): string {
  return digestOf(value, 32);
}
