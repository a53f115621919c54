import type { Answers } from "../../model/dataset.js";
import { orderByKey } from "../../stats/order.js";
import { hashText, mix } from "../../stats/random.js";
import type { Meaning } from "../scales/meaning.js";
import { type Table, textAt } from "../table/table.js";
import { gather } from "./gather.js";
import { compareKept, contentOf, sortRange } from "./repeats.js";

/**
 * Gives rows without an item an order and a hash from their content alone, so that neither
 * depends on where they stood in the file.
 */
export function orderUnnamed(
  table: Table,
  rows: Uint32Array,
  answers: Answers,
  meaning: Meaning,
): { order: Uint32Array; hash: Uint32Array } {
  const { length } = rows;
  // Two hashes: among millions of rows, some that differ share any one.
  const first = new Uint32Array(length);
  const second = new Uint32Array(length);
  const stir = (column: Float64Array | Int32Array | Uint32Array) => {
    const words = new Uint32Array(column.buffer, column.byteOffset, column.byteLength / 4);
    const perRow = words.length / length;
    const step = column.BYTES_PER_ELEMENT / 4;
    for (let at = 0, word = 0; at < length; at++) {
      let a = first[at]!;
      let b = second[at]!;
      for (const end = word + perRow; word < end; word++) {
        // NaN has many bit patterns. All ones is one of them, and so no number's.
        const bits = Number.isNaN(column[word >>> (step - 1)]) ? -1 : words[word]!;
        a = mix(a ^ bits, 1);
        b = mix(b + bits, 2);
      }
      first[at] = a;
      second[at] = b;
    }
  };
  const { count, sample_rate } = table.numbers;
  for (const column of [...contentOf(answers), answers.distribution, answers.time])
    if (column) stir(column);
  stir(labelNumbers(table, rows, meaning));
  if (answers.run) stir(rows.map((row) => hashText(textAt(table.texts.run, row))));
  if (table.caption) stir(gather(table.caption, rows));
  for (const [column, usual] of [
    [count, 1],
    [sample_rate, Number.NaN],
  ] as const) {
    const values =
      column && gather(column, rows).map((value) => (Number.isNaN(value) ? usual : value));
    if (values?.some((value) => !Object.is(value, usual))) stir(values);
  }

  // Kept cells only break ties, so that a row draws the same lot whichever columns a command keeps.
  const byContent = (a: number, b: number) =>
    second[a]! - second[b]! || compareKept(table.kept, rows[a]!, rows[b]!);
  const order = orderByKey(first);
  const hash = gather(first, order);
  // With the whole group in the hash, a given score and label do not draw the same lot in every file.
  let digest = 0;
  for (let at = 0; at < length; at++) digest = (digest + second[at]!) >>> 0;
  for (let from = 0, to = 1; from < length; from = to++) {
    let alike = true;
    for (; to < length && hash[to] === hash[from]; to++)
      alike &&= second[order[to]!] === second[order[from]!];
    if (!alike || table.kept.size > 0) sortRange(order, from, to, byContent);
    for (let at = from; at < to; at++) hash[at] = mix(mix(hash[at]!, digest), at - from);
  }
  return { order, hash };
}

/** Each row's label and rater as one number, the same however they are spelt. */
function labelNumbers({ texts }: Table, rows: Uint32Array, { labels }: Meaning): Int32Array {
  const byCode = Int32Array.from(labels, (label) => {
    if (typeof label !== "object") return 0;
    return label.share === undefined
      ? 3 * label.class + label.passes + 5
      : -1 - Math.round(label.share * 2 ** 30);
  });
  const { label, rater } = texts;
  const numbers = new Int32Array(rows.length);
  if (label.codes === null) return numbers;
  const codes = gather(label.codes, rows);
  for (let at = 0; at < rows.length; at++) {
    const number = byCode[codes[at]!] ?? 0;
    const name = number > 0 && rater.codes ? textAt(rater, rows[at]!) : "";
    numbers[at] = name === "" ? number : mix(number, hashText(name.toLowerCase()));
  }
  return numbers;
}
