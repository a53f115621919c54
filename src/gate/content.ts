import { createHash } from "node:crypto";
import { CONTENT_COLUMNS, HASH_COLUMN } from "../model/content-columns.js";
import { InputError, quote } from "../model/errors.js";
import type { Dataset } from "../model/dataset.js";
import { parseJsonCell } from "../read/containers/json-text.js";
import { plainName } from "../read/fields/names.js";
import { textOf } from "../read/fields/words.js";
import { isObject } from "../read/formats/json.js";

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

/** The text of items that is kept apart from their answers. */
export interface ItemTexts {
  columns: Set<string>;
  rows: Map<string, CellsOf[]>;
}

/** What `calibrant grade` writes in place of the text that it sent. */
const GRADED_HASH_COLUMN = "state_hash";

/** The columns for the reader to keep. */
export function columnsToKeep(named: readonly string[] | undefined): string[] {
  return [...(named ?? CONTENT_COLUMNS), HASH_COLUMN, GRADED_HASH_COLUMN];
}

/** The columns that hold the items' text. One that was read as a field would show the answer. */
export function contentColumns(
  { groups, reading }: Dataset,
  apart: ItemTexts | undefined,
  named: readonly string[] | undefined,
): readonly string[] {
  const isPresent = (column: string) =>
    apart?.columns.has(column) || groups.some(({ answers }) => answers.extra?.has(column));
  const absent = named?.find((column) => !isPresent(column));
  if (absent !== undefined) {
    throw new InputError(
      `--content names ${quote(absent)}, but there is no such column.`,
      "Name the column with the item's text.",
    );
  }
  const read = reading.sources
    .flatMap(({ fields }) => Object.entries(fields))
    .filter(([field]) => field !== "item")
    .map(([, column]) => plainName(column.split(/[.[]/)[0]!));
  return named ?? CONTENT_COLUMNS.filter((column) => isPresent(column) && !read.includes(column));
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

/** Splits a state such as `{task, diff}`, so that each piece is shown with its own line breaks. */
export function readableParts(parts: readonly Part[]): Part[] {
  return parts.flatMap((part) => {
    const value = parseJsonCell(part.text);
    if (!isObject(value)) return [part];
    return Object.entries(value).map(([name, piece]) => ({
      name,
      text: typeof piece === "string" ? piece : JSON.stringify(piece, null, 2),
    }));
  });
}

/** 128 bits, so that nobody can craft a second change that inherits the first one's label. */
export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}
