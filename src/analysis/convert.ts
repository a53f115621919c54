import type { Dataset } from "../model/dataset.js";
import type { Warning } from "../model/errors.js";
import type { Reading } from "../model/reading.js";
import { type DatasetOptions, readDataset } from "../read/dataset.js";
import type { Input } from "../read/input.js";
import { type StandardTable, standardTable } from "./standard-table.js";

export type ConvertOptions = DatasetOptions;

export interface Converted {
  columns: string[];
  /** One answer, one label or both to a row. Every command reads these with no options. */
  rows: Record<string, unknown>[];
  reading: Reading;
  warnings: Warning[];
}

/** Any input as the standard table, to see exactly what was read. */
export async function convert(input: Input, options: ConvertOptions = {}): Promise<Converted> {
  return convertedOf(await readForConversion(input, options));
}

export function convertedOf(dataset: Dataset): Converted {
  const table = standardTable(dataset);
  const { reading, warnings } = dataset;
  return { columns: table.columns, rows: [...recordsOf(table)], reading, warnings };
}

export function readForConversion(input: Input, options: ConvertOptions): Promise<Dataset> {
  return readDataset(input, options, { keep: ["label_source", "error"] });
}

export function* recordsOf({ columns, rows }: StandardTable): Generator<Record<string, unknown>> {
  for (const row of rows) yield Object.fromEntries(columns.map((name, at) => [name, row[at]]));
}
