import { ANSWER_FIELDS } from "./names.js";
import type { Cells } from "./rows.js";
import type { View } from "./view.js";
import { isNothing, textOf } from "./words.js";

const NO_ERROR = /^(|0|0\.0|false|no|\{\}|\[\])$/;

export function reportsError(cell: unknown): boolean {
  const text = cell ? textOf(cell).toLowerCase() : "";
  return !NO_ERROR.test(text) && !isNothing(text);
}

/** Gives the rows that report an error, and empties their answers: a 0 there is no score. */
export function clearFailures(view: View): number[] {
  const errors = view.cells.get("error") ?? [];
  const failed: number[] = [];
  for (let row = 0; row < errors.length; row++) if (reportsError(errors[row])) failed.push(row);
  if (failed.length === 0) return failed;
  const cleared = (cells: Cells) => {
    const copy = Array.from(cells);
    for (const row of failed) copy[row] = null;
    return copy;
  };
  for (const [field, cells] of view.cells)
    if (ANSWER_FIELDS.includes(field)) view.cells.set(field, cleared(cells));
  view.classCells = view.classCells?.map(cleared);
  return failed;
}
