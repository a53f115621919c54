import { keyOf, yesNoOf } from "../fields/words.js";
import type { Table } from "../table/table.js";
import { gather } from "./gather.js";
import type { Family } from "./partition.js";

const FEWEST_CLASHES = 10;
const LEAST_SHARE = 0.25;

/**
 * Repeats of one item share its label. Where many do not, and no run or rater explains it, the
 * names are something else, such as batches, and each row becomes an item. Says whether it did.
 */
export function dissolveFalseItems(table: Table, families: readonly Family[]): boolean {
  const { texts, items } = table;
  const { codes, values } = texts.label;
  if (codes === null || texts.run.codes || texts.rater.codes || items.count === table.length)
    return false;
  const meanings = values.map(keyOf).map((key) => yesNoOf(key) ?? key);
  const answersDiffer = answerComparer(table);
  let repeated = 0;
  let clashing = 0;
  for (const { rows } of families) {
    const ids = gather(table.item, rows);
    for (let from = 0, to = 1; from < rows.length && ids[from] !== items.count; from = to++) {
      let label = codes[rows[from]!]!;
      let otherLabel = false;
      let otherAnswer = false;
      for (; to < rows.length && ids[to] === ids[from]; to++) {
        const next = codes[rows[to]!]!;
        otherLabel ||= label !== 0 && next !== 0 && meanings[label] !== meanings[next];
        otherAnswer ||= answersDiffer(rows[from]!, rows[to]!);
        label ||= next;
      }
      if (to - from > 1) repeated++;
      if (otherLabel && otherAnswer) clashing++;
    }
  }
  if (clashing < Math.max(FEWEST_CLASHES, LEAST_SHARE * repeated)) return false;
  table.caption = table.item;
  table.item = new Uint32Array(table.length).fill(items.count);
  return true;
}

function answerComparer({
  numbers,
  texts,
  distributions,
}: Table): (a: number, b: number) => boolean {
  const columns = [
    numbers.probability,
    numbers.rating,
    numbers.confidence,
    texts.predicted.codes,
  ].filter((column) => !!column);
  const firstShare = (row: number) =>
    distributions?.shape[row] ? distributions.values[distributions.start[row]!] : -1;
  return (a, b) =>
    columns.some((column) => !Object.is(column[a], column[b])) || firstShare(a) !== firstShare(b);
}
