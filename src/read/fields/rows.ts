import type { Pair } from "../../model/options/option.js";
import { keyOf, textOf } from "./words.js";

export type Cells = ArrayLike<unknown>;

/** Positions in a batch; null for all of them. */
export type Rows = number[] | null;

export function pick(cells: Cells, rows: Rows): Cells {
  return rows === null ? cells : rows.map((row) => cells[row]);
}

/** The rows whose cell passes a test, which is run once for each distinct cell. */
export function rowsWith(cells: Cells, rows: Rows, test: (text: string) => boolean): number[] {
  const known = new Map<unknown, boolean>();
  const passing: number[] = [];
  for (let at = 0; at < (rows ?? cells).length; at++) {
    const row = rows === null ? at : rows[at]!;
    let passes = known.get(cells[row]);
    if (passes === undefined) known.set(cells[row], (passes = test(textOf(cells[row]))));
    if (passes) passing.push(row);
  }
  return passing;
}

/** Everything that `--where` asks of one column. */
export interface Condition {
  column: string;
  test: (text: string) => boolean;
}

/** Values for one column are alternatives; `column!=value` rules one out. */
export function conditionsOf(where: readonly Pair[]): Condition[] {
  const columnOf = ({ key }: Pair) => key.replace(/\s*!$/, "");
  return [...new Set(where.map(columnOf))].map((column) => {
    // Version 1.10 is not version 1.1.
    const key = /version|model|rubric/i.test(column) ? (text: string) => text.toLowerCase() : keyOf;
    const values = (negated: boolean) =>
      new Set(
        where
          .filter((pair) => columnOf(pair) === column && pair.key.endsWith("!") === negated)
          .flatMap(({ value }) => [value, ...value.split(",")])
          .map((value) => key(textOf(value))),
      );
    const [wanted, unwanted] = [values(false), values(true)];
    const test = (text: string) =>
      (wanted.size === 0 || wanted.has(key(text))) && !unwanted.has(key(text));
    return { column, test };
  });
}
