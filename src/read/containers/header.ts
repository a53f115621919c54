import { textOf } from "../fields/words.js";

/** How many rows from the top are looked at to find the header and the separator. */
export const SAMPLE_ROWS = 50;

type Row = readonly unknown[];

export function isEmpty(cell: unknown): boolean {
  return cell === "" || cell === null || cell === undefined;
}

export function cellText(cell: unknown): string {
  return typeof cell === "string" ? cell : textOf(cell);
}

/** The number of cells up to the last that holds something. */
export function extentOf(row: Row): number {
  return row.findLastIndex((cell) => !isEmpty(cell)) + 1;
}

function filledIn(row: Row): number {
  return row.filter((cell) => !isEmpty(cell)).length;
}

function holdsNumber(row: Row): boolean {
  return row.some((cell) => typeof cell === "number" || /^[-+]?[\d.,]+%?$/.test(cellText(cell)));
}

/** `Exported:` before its value, or a `# comment`. */
function isNote(row: Row): boolean {
  return /^#\s|:$/.test(cellText(row[0]));
}

/** The position of the header among a table's first rows: the first that spans the table. */
export function findHeader(rows: readonly Row[]): number {
  const wide = rows.filter((row) => filledIn(row) > 1 && !isNote(row));
  if (wide.length === 0)
    return Math.max(
      0,
      rows.findIndex((row) => filledIn(row) > 0),
    );
  const usualExtent = wide.map(extentOf).sort((a, b) => a - b)[wide.length >> 1]!;
  const half = Math.max(...wide.map(filledIn)) / 2;
  const first = rows.indexOf(
    wide.find((row) => extentOf(row) >= usualExtent && filledIn(row) > half) ?? wide[0]!,
  );
  // Where that row is data, the header is the one above, and has left a column unnamed.
  const above = rows.findLastIndex((row, at) => at < first && filledIn(row) > 0);
  const named =
    above >= 0 && filledIn(rows[above]!) >= Math.max(2, half) && !holdsNumber(rows[above]!);
  return named && holdsNumber(rows[first]!) ? above : first;
}

const UNIT = /^(?:[-–%$]|m?s|sec|usd|0[-–]1|\([^,]*\)|\[[^,]*\])$/i;

/** A line of units under the header. In a narrow table, a dash may well be a failed answer. */
export function holdsOnlyUnits(row: Row): boolean {
  return row.length > 2 && row.every((cell) => isEmpty(cell) || UNIT.test(cellText(cell)));
}
