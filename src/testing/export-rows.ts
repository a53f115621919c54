import {
  type ExportRow,
  type FormatContext,
  type JsonObject,
  Skipped,
} from "../read/formats/format.js";
import { recogniseFormat } from "../read/formats/index.js";

/** What a tool's export gives, recognised by its first record. */
export function exportRows(records: object[], context: Partial<FormatContext> = {}) {
  const format = recogniseFormat(records[0] as JsonObject);
  if (format === undefined) throw new Error("The records were not recognised.");
  const reader = format.open({ role: "answers", options: {}, ...context });
  const read = records.flatMap((record) => [...reader.read(record as JsonObject)]);
  const all = [...read, ...(reader.end?.() ?? [])];
  return {
    format: format.name,
    rows: all.filter((row): row is ExportRow => !(row instanceof Skipped)),
    skipped: all.filter((row) => row instanceof Skipped).map(({ reason }) => reason),
  };
}
