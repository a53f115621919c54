export type JsonObject = Record<string, unknown>;

/** One outside tool's export. */
export interface Format {
  /** As `--format` names it. */
  name: string;
  /** Whether a file with this first record is this tool's export. */
  recognises(record: JsonObject): boolean;
  /** A reader for one file. */
  open(context: FormatContext): FormatReader;
}

export interface FormatContext {
  /** Whether the file was given as the answers, or with `--labels`. */
  role: "answers" | "labels";
  /** The user's settings, as given. Read them with `resolveOptions`. */
  options: object;
}

/**
 * Turns records into rows. A record is a line of JSON Lines, an element of a top-level array, a
 * whole document that is one object, or a table's row with its cells by column name.
 * The `InputError`s thrown here have no place: the caller knows it.
 */
export interface FormatReader {
  read(record: JsonObject): Iterable<ExportRow | Skipped>;
  /** Rows held back until the last record was seen. */
  end?(): Iterable<ExportRow | Skipped>;
}

/** Something in the export that is no answer and no label. It is counted as a row set aside. */
export class Skipped {
  constructor(readonly reason: string) {}
}

/** A row with the standard field names. Other keys are the export's own, for `--map` and `--by`. */
export interface ExportRow {
  item?: unknown;
  check?: unknown;
  grader?: unknown;
  version?: unknown;
  run?: unknown;
  time?: unknown;
  /** A typed answer, as `readAnswerObject` takes it. */
  answer?: unknown;
  probability?: unknown;
  probabilities?: unknown;
  predicted?: unknown;
  rating?: unknown;
  confidence?: unknown;
  /** Why the grader gave no answer. */
  error?: string | undefined;
  /** What passes, where the export says. */
  pass?: string | string[] | undefined;
  label?: unknown;
  rater?: unknown;
  latency_ms?: unknown;
  cost_usd?: unknown;
  [own: string]: unknown;
}

/** The entries of a zip file. Where a name repeats, the last entry stands. */
export interface Archive {
  names: readonly string[];
  /** An entry parsed as JSON in which bare `NaN` and `Infinity` are allowed. */
  json(name: string): Promise<unknown>;
}
