import type { Origin } from "../batch.js";
import type { Table } from "./batches.js";
import { findLayout } from "./csv-layout.js";
import { CsvRecords } from "./csv-records.js";
import { Grid } from "./grid.js";
import type { Settings } from "./settings.js";
import type { Peeked } from "./streams.js";

/** A table of separated values, in one batch for each piece of text. Cells stay text. */
export async function* csvTables(
  file: Origin,
  text: Peeked<string>,
  settings: Settings,
): AsyncIterable<Table> {
  const { delimiter, line, offset } = await findLayout(text.head, settings.delimiter);
  const format = delimiter === "\t" ? "tsv" : "csv";
  const origin = { ...file, format, decimalComma: delimiter !== "," };
  const placeOf = (at: number) => `${file.source}, line ${at}`;
  let grid: Grid | undefined;
  const add = (record: string[], at: number) => {
    if (grid) grid.add(record, at);
    else grid = new Grid(origin, record, placeOf, settings.skipInvalid);
  };
  const parser = new CsvRecords({ delimiter }, add, placeOf, line);
  let last = text.head;
  await parser.feed(text.head.slice(offset));
  for await (const piece of text.rest) {
    if (piece === "") continue;
    if (grid) yield grid.take();
    await parser.feed((last = piece));
  }
  await parser.feed();
  if (!"\r\n".includes(last.at(-1)!)) grid?.requireWholeEnd();
  if (grid) yield grid.take();
}
