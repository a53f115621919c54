import { InputError, quote } from "../../model/errors.js";
import { type Batch, type Origin, placesAt } from "../batch.js";
import {
  type ExportRow,
  type Format,
  type FormatReader,
  type JsonObject,
  Skipped,
} from "../formats/format.js";
import { formats, recogniseFormat } from "../formats/index.js";
import { batchOfRows, countIn, type Table } from "./batches.js";

/** What `--format` takes besides tools' names. Each says that the file is no tool's export. */
const PLAIN_FORMATS = ["table", "csv", "tsv", "json", "jsonl", "parquet", "xlsx"];

const RECORDS_TRIED = 100;

export function namesTool(format: string | undefined): boolean {
  return formats.some(({ name }) => name === format);
}

export function requireKnownFormat(format: string | undefined): void {
  if (format === undefined || PLAIN_FORMATS.includes(format) || namesTool(format)) return;
  const known = [...PLAIN_FORMATS, ...formats.map(({ name }) => name)].join(", ");
  throw new InputError(`--format is ${quote(format)}.`, `It must be one of ${known}.`);
}

/** The tool that wrote a source, going by `--format` or else by its first rows. */
export function toolOf(table: Table, format: string | undefined): Format | undefined {
  const named = format ?? (namesTool(table.origin.format) ? table.origin.format : undefined);
  if (named !== undefined) return formats.find(({ name }) => name === named);
  const header = () => [Object.fromEntries(table.columns.map((name) => [name, ""]))];
  const records = (table.records ?? header()) as readonly JsonObject[];
  // A log may open with failed calls, which show nothing of the tool.
  const answered = records.find(({ error }) => !error) ?? [];
  for (const record of records.slice(0, RECORDS_TRIED).concat(answered)) {
    const tool = recogniseFormat(record);
    if (tool) return tool;
  }
  return undefined;
}

/** Turns the records of one tool's export into standard rows. */
export class ExportReader {
  private readonly origins = new Map<Origin, Origin>();

  constructor(
    private readonly tool: string,
    private readonly reader: FormatReader,
    private readonly skipInvalid: boolean,
  ) {}

  async read(table: Table): Promise<Batch> {
    const records = table.records ?? (await recordsOf(table));
    const rowsOf = (at: number) => this.reader.read(records[at] as JsonObject);
    return this.collect(table, rowsOf);
  }

  /** The rows that the format held back until it had seen every record. */
  end(origin: Origin): Batch {
    const whole = { origin, length: 1, setAside: new Map(), place: () => origin.source };
    return this.collect(whole, () => this.reader.end?.() ?? []);
  }

  private collect(
    from: Omit<Batch, "read" | "columns">,
    rowsOf: (record: number) => Iterable<ExportRow | Skipped>,
  ): Batch {
    const rows: ExportRow[] = [];
    const records: number[] = [];
    const setAside = new Map(from.setAside);
    for (let record = 0; record < from.length; record++) {
      try {
        for (const row of rowsOf(record)) {
          if (row instanceof Skipped) countIn(setAside, row.reason);
          else records[rows.push(row) - 1] = record;
        }
      } catch (thrown) {
        const error = thrown instanceof InputError ? thrown : this.misshapen(thrown as Error);
        if (!this.skipInvalid)
          throw new InputError(error.problem, error.remedy, error.place ?? from.place(record));
        countIn(setAside, "invalid");
      }
    }
    const place = placesAt(records, from.place);
    return batchOfRows({ origin: this.standard(from.origin), setAside, place }, rows);
  }

  /** A format takes a record to be as its tool writes it, so one that is not can fail anywhere. */
  private misshapen({ message }: Error): InputError {
    const problem = `This is not shaped as ${this.tool} writes it (${message}).`;
    return new InputError(
      problem,
      "Export it again, or read it as plain rows with --format table.",
    );
  }

  private standard(origin: Origin): Origin {
    const standard = this.origins.get(origin) ?? { ...origin, format: this.tool, standard: true };
    this.origins.set(origin, standard);
    return standard;
  }
}

async function recordsOf(table: Table): Promise<object[]> {
  const columns = await table.read(table.columns);
  return Array.from({ length: table.length }, (_, row) =>
    Object.fromEntries(table.columns.map((name, at) => [name, columns[at]?.[row]])),
  );
}
