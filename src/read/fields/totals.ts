import type { Batch } from "../batch.js";
import { textOf } from "./words.js";

const SUMMARY = /^((grand |sub-?)?totals?|sum|summe|gesamt|average|mean)[ :]*$/i;
const MOST_ROWS = 3;

/** The rows at the foot of a sheet that sum up the others, each with the word that gives it away. */
export async function totalsRows(lastBatch: Batch): Promise<Map<number, string>> {
  const totals = new Map<number, string>();
  if (!/csv|tsv|xlsx/i.test(lastBatch.origin.format)) return totals;
  const columns = await lastBatch.read(lastBatch.columns.slice(0, 1));
  const cells = columns[0] ?? [];
  const above = Array.from(cells).slice(0, -MOST_ROWS).map(textOf);
  for (let row = cells.length - 1; row >= Math.max(1, cells.length - MOST_ROWS); row--) {
    const text = textOf(cells[row]);
    // A check named "total" has rows further up too.
    if (!SUMMARY.test(text) || above.includes(text) || text === textOf(cells[row - 1])) break;
    totals.set(row, text);
  }
  return totals;
}
