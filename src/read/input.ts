/** A table's row. Nested values are reached by dotted paths. */
export type Row = object;

/** Columns of equal length, by name. */
export type Columns = Record<string, ArrayLike<unknown>>;

/** The part of a danfo.js DataFrame that is read. */
export interface Frame {
  columns: string[];
  values: unknown[];
}

/** One source of rows: a file's path (`-` for standard input), or data in memory. */
export type Source = string | Iterable<Row> | AsyncIterable<Row> | Columns | Frame;

/** What every command's library function takes: one source, or several paths. */
export type Input = Source | readonly string[];

export function sourcesOf(input: Input): readonly Source[] {
  const paths = Array.isArray(input) && typeof input[0] === "string";
  return paths ? (input as string[]) : [input as Source];
}
