import readWorkbook, { type Sheet } from "read-excel-file/universal";
import { InputError, quote, quoteList } from "../../model/errors.js";
import type { Origin } from "../batch.js";
import type { Table } from "./batches.js";
import { damaged } from "./bytes.js";
import { batchOfGrid } from "./grid.js";
import { extentOf } from "./header.js";
import { LIMITS, tooLarge } from "./limits.js";
import type { Choice, Settings } from "./settings.js";
import { columnNumber, fillMergedCells } from "./xlsx-merged.js";
import type { Zip } from "./zip.js";

const FILLED_CELL = /<c r="([A-Z]+)(\d+)"[^>/]*>/g;

/** The sheet that was named, or the only one that holds a table. */
export async function xlsxTable(
  origin: Origin,
  bytes: Buffer,
  zip: Zip,
  settings: Settings,
): Promise<Table> {
  await requireFit(zip, origin.source);
  const sheets = await readWorkbook(new Uint8Array(bytes).buffer).catch((error: unknown) => {
    throw damaged("xlsx", error, origin.source);
  });
  const { sheet, data } = chooseSheet(sheets, settings.sheet, origin.source);
  await fillMergedCells(
    data,
    zip,
    sheets.findIndex((one) => one.sheet === sheet),
  );
  const within = sheets.length > 1 ? `${origin.source}, sheet ${quote(sheet)}` : origin.source;
  return batchOfGrid(
    origin,
    data.map((row) => row.map(wholeSecond)),
    within,
    settings.skipInvalid,
  );
}

/** The reader fills in every cell up to the last, so one stray value far away would exhaust memory. */
async function requireFit(zip: Zip, source: string): Promise<void> {
  const parts = [...zip.sizes].filter(([name]) => /\.(xml|rels)$/.test(name));
  if (parts.reduce((sum, [, size]) => sum + size, 0) > LIMITS.whole) {
    throw tooLarge("Unpacked, the workbook", LIMITS.whole, "Save the sheet as CSV.", source);
  }
  // Every part is unpacked, since that tests its checksum and the reader does not.
  for (const [name] of parts) {
    const xml = (await zip.unpack(name)).toString("latin1");
    let [column, row] = ["", 0];
    for (const [, letters = "", digits] of xml.matchAll(FILLED_CELL)) {
      if (letters.padStart(3) > column.padStart(3)) column = letters;
      row = Math.max(row, Number(digits));
    }
    if (row * columnNumber(column) <= LIMITS.sheetCells) continue;
    const problem = `A sheet reaches ${column}${row}, over the limit of ${LIMITS.sheetCells} cells.`;
    throw new InputError(
      problem,
      "Delete stray values far from the table, or save it as CSV.",
      source,
    );
  }
}

function chooseSheet(sheets: Sheet[], { value, flag }: Choice, source: string): Sheet {
  const names = (among: Sheet[]) => quoteList(among.map(({ sheet }) => sheet));
  if (value !== undefined) {
    const named = sheets.find(
      ({ sheet }) => sheet.trim().toLowerCase() === value.trim().toLowerCase(),
    );
    if (named) return named;
    throw new InputError(
      `${flag} is ${quote(value)}, and there is no such sheet.`,
      `It has ${names(sheets)}.`,
      source,
    );
  }
  const holding = (width: number) =>
    sheets.filter(({ data }) => data.filter((row) => extentOf(row) >= width).length > 1);
  const tables = holding(2).length > 0 ? holding(2) : holding(1);
  if (tables.length <= 1) return tables[0] ?? { sheet: sheets[0]?.sheet ?? "", data: [] };
  const remedy = `Name one, as in ${flag} ${quote(tables[0]!.sheet)}.`;
  throw new InputError(`Several sheets hold a table: ${names(tables)}.`, remedy, source);
}

/** A time is stored as a fraction of a day, and can come out a millisecond short. */
function wholeSecond(cell: unknown): unknown {
  return cell instanceof Date && cell.getUTCMilliseconds() === 999
    ? new Date(cell.getTime() + 1)
    : cell;
}
