/** Where rows come from. One object for each file or table in memory. */
export interface Origin {
  /** As messages name it: the path as given, `standard input` or `rows`. */
  source: string;
  /** The grader's name where the data gives none: the file's name without folder or ending. */
  name: string;
  /** The container, or the tool whose export it is. */
  format: string;
  /** Columns carry the standard field names already, because a tool's format wrote them. */
  standard: boolean;
  /** Text cells may hold `0,85` for 0.85, as the table is not separated by commas. */
  decimalComma: boolean;
}

/** A run of rows from one origin. Batches keep memory flat, and unread columns cost little. */
export interface Batch {
  origin: Origin;
  /** Column names as written. In JSON, a later batch may bring new ones. */
  columns: readonly string[];
  length: number;
  /**
   * The cells of each named column or dotted path, as stored: text from CSV, typed values from
   * elsewhere. Undefined for one that no row of this batch has.
   */
  read(columns: readonly string[]): Promise<(ArrayLike<unknown> | undefined)[]>;
  /** Where a row is, for a message: `scores.csv, line 12`. */
  place: (row: number) => string;
  /** Rows that came before or among these and were dropped, such as blank ones: counts by reason. */
  setAside: ReadonlyMap<string, number>;
}

/**
 * The places of rows that stand at these lines or positions. Places outlive their batch, so they
 * are made here, where they can hold on to none of its cells.
 */
export function placesAt(positions: readonly number[], placeOf: Batch["place"]): Batch["place"] {
  const packed = Uint32Array.from(positions);
  return (row) => placeOf(packed[row]!);
}

/** The first batch that has rows, and all batches still to be read, since a pipe cannot be reopened. */
export async function peek(batches: AsyncIterable<Batch>) {
  const rest = batches[Symbol.asyncIterator]();
  const seen: Batch[] = [];
  // An input without rows throws before it ends.
  while (!seen.at(-1)?.length) seen.push((await rest.next()).value as Batch);
  async function* opened() {
    yield* seen;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { batch: seen.at(-1)!, opened: opened() };
}
