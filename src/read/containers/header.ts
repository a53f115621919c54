import { InputError, quote } from "../../model/errors.js";
import { textOf } from "../fields/words.js";
import { isMissing } from "../formats/json.js";

/** How many rows from the top are looked at to find the header and the separator. */
export const SAMPLE_ROWS = 50;

type Row = readonly unknown[];

export function cellText(cell: unknown): string {
  return typeof cell === "string" ? cell : textOf(cell);
}

/** The number of cells up to the last that holds something. */
export function extentOf(row: Row): number {
  return row.findLastIndex((cell) => !isMissing(cell)) + 1;
}

function filledIn(row: Row): number {
  return row.filter((cell) => !isMissing(cell)).length;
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
  return row.length > 2 && row.every((cell) => isMissing(cell) || UNIT.test(cellText(cell)));
}

/** A name that is used twice matters only if it is read, and its columns differ. */
export function requireSameCells(
  name: string,
  [first = 0, ...others]: readonly number[],
  rows: readonly ArrayLike<unknown>[],
  place: (row: number) => string,
): void {
  for (const other of others) {
    const at = rows.findIndex((row) => cellText(row[first]) !== cellText(row[other]));
    if (at < 0) continue;
    const values = `${quote(rows[at]![first])} and ${quote(rows[at]![other])}`;
    const problem = `Columns ${first + 1} and ${other + 1} are both named ${quote(name)}, and hold ${values}.`;
    throw new InputError(problem, "Rename one of them.", place(at));
  }
}
