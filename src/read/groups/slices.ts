import { naturalOrder } from "../fields/words.js";
import { LIMITS } from "../limits.js";
import { tooManyGroups } from "../table/contexts.js";
import { type Table, textAt } from "../table/table.js";
import { bucket, type Partition, refuseCaseVariants } from "./partition.js";

export interface Slice {
  values: Record<string, string> | null;
  rows: Uint32Array;
}

/** Gives the function that splits a family's rows by the `--by` columns. */
export function slicer(table: Table, columns: readonly string[], { familyOf }: Partition) {
  if (columns.length === 0) return (rows: Uint32Array): Slice[] => [{ values: null, rows }];
  const sliceOf = new Uint32Array(table.length);
  let examples = [0];
  for (const [index, { codes, values }] of table.by.entries()) {
    refuseCaseVariants(
      columns[index]!,
      values.map((value) => [value]),
    );
    if (codes === null) continue;
    fillFromLabels(table, codes, familyOf);
    const known = new Map<number, number>();
    examples = [];
    for (let row = 0; row < table.length; row++) {
      if (familyOf[row] === 0) continue;
      const pair = sliceOf[row]! * values.length + codes[row]!;
      if (!known.has(pair)) known.set(pair, examples.push(row) - 1);
      if (examples.length > LIMITS.groups) throw tooManyGroups();
      sliceOf[row] = known.get(pair)!;
    }
  }
  const texts = examples.map((row) => table.by.map((column) => textAt(column, row)));
  const inOrder = [...texts.keys()].sort((a, b) =>
    naturalOrder(texts[a]!.join("\0"), texts[b]!.join("\0")),
  );
  return (rows: Uint32Array): Slice[] => {
    const buckets = bucket(rows, sliceOf, texts.length);
    return inOrder
      .filter((slice) => buckets[slice]!.length > 0)
      .map((slice) => ({
        values: Object.fromEntries(columns.map((column, at) => [column, texts[slice]![at]!])),
        rows: buckets[slice]!,
      }));
  };
}

/** A column of the label sheet describes the item, and so its answers, where its rows agree. */
function fillFromLabels(
  { length, item, items }: Table,
  codes: Table["context"],
  familyOf: Uint16Array,
): void {
  const MIXED = -1;
  const ofItem = new Int32Array(items.count + 1);
  for (let row = 0; row < length; row++) {
    if (familyOf[row] !== 0 || codes[row] === 0 || item[row] === items.count) continue;
    const known = ofItem[item[row]!]!;
    ofItem[item[row]!] = known === 0 || known === codes[row] ? codes[row]! : MIXED;
  }
  for (let row = 0; row < length; row++) codes[row] ||= Math.max(0, ofItem[item[row]!]!);
}
