import { stringify } from "csv-stringify/sync";
import { guardFormula } from "../read/containers/formula-guard.js";

/** A table as CSV that is safe to open in a spreadsheet, and that reads back unchanged. */
export function toCsv(columns: readonly string[], rows: Iterable<readonly unknown[]>): string {
  const records = [columns.map(cellText)];
  for (const row of rows) records.push(row.map(cellText));
  // Other separators are quoted too, so that no reader takes one for this table's own.
  return stringify(records, { quoted_match: /[\r;\t|]|^\s|\s$/ });
}

/** With a column for each key that some record gives a value. */
export function recordsToCsv(records: readonly object[]): string {
  const rows = records.map((record) => new Map<string, unknown>(Object.entries(record)));
  const keys = [...new Set(records.flatMap((record) => Object.keys(record)))];
  const columns = keys.filter((key) => rows.some((row) => row.get(key) !== undefined));
  return toCsv(
    columns,
    rows.map((row) => columns.map((column) => row.get(column))),
  );
}

function cellText(value: unknown): string {
  if (typeof value === "string") return guardFormula(value);
  if (typeof value === "number") return Number.isFinite(value) ? String(value) : "";
  if (typeof value === "boolean" || typeof value === "bigint") return String(value);
  if (value === null || value === undefined) return "";
  if (value instanceof Date) return value.toISOString();
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === "bigint" ? String(part) : part,
  );
}
