import type { Answers } from "../../model/dataset.js";
import { sequence } from "../../stats/order.js";
import { fieldNamed } from "../fields/names.js";
import { compareText, textOf } from "../fields/words.js";
import type { Candidates } from "../labels/pool.js";
import { DUPLICATE, numberAt, type Table, USED } from "../table/table.js";
import { gather } from "./gather.js";

/** Rows that are ordered by item, with where each item starts. A row without one is its own. */
export function byItem(
  { item, items }: Table,
  rows: Uint32Array,
): Candidates & { id: Uint32Array } {
  const id = gather(item, rows);
  const start = new Uint32Array(rows.length + 1);
  const unnamed = items.count;
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    if (count > 0 && id[at] === id[count - 1] && id[at] !== unnamed) continue;
    id[count] = id[at]!;
    start[count++] = at;
  }
  start[count] = rows.length;
  if (count === rows.length) return { rows, start, id };
  return { rows, start: start.slice(0, count + 1), id: id.slice(0, count) };
}

export interface Repeats {
  /** The positions of the distinct answers, in their final order; null if that is all, as they are. */
  kept: Uint32Array | null;
  start: Uint32Array;
  /** The position of an answer that shares its item and run with another; -1 if none does. */
  unmarked: number;
}

/** Tells an item's repeats from one answer that was written again, as for each of its raters. */
export function findRepeats(table: Table, { rows, start }: Candidates, answers: Answers): Repeats {
  const { fate } = table;
  if (start.length === rows.length + 1) {
    for (let at = 0; at < rows.length; at++) fate[rows[at]!] = USED;
    return { kept: null, start, unmarked: -1 };
  }
  const raters = table.texts.rater.codes;
  const { run, time } = answers;
  // Beside a rater, the time may be when the label was given.
  const ownTime =
    raters && time ? time.map((when, at) => (raters[rows[at]!] ? Number.NaN : when)) : time;
  const sameAnswer = comparer(answers, ownTime);
  // An equal score for a revised text is another answer.
  const texts = [...table.kept].filter(([column]) => fieldNamed(column) === undefined);
  const textGap = (a: number, b: number) => compareKept(texts, rows[a]!, rows[b]!);
  const identity =
    texts.length === 0 ? sameAnswer : (a: number, b: number) => sameAnswer(a, b) || textGap(a, b);
  const full = ownTime === time ? identity : comparer(answers, time);
  const labels = table.texts.label.codes;
  const labelGap = (a: number, b: number) =>
    (raters ? raters[rows[a]!]! - raters[rows[b]!]! : 0) ||
    (labels ? labels[rows[a]!]! - labels[rows[b]!]! : 0);
  const order = (a: number, b: number) =>
    identity(a, b) ||
    (full === identity ? 0 : full(a, b)) ||
    labelGap(a, b) ||
    compareKept(table.kept, rows[a]!, rows[b]!);

  const kept = sequence(rows.length);
  const keptStart = new Uint32Array(start.length);
  let size = 0;
  let unmarked = -1;
  for (let item = 0; item + 1 < start.length; keptStart[++item] = size) {
    const from = start[item]!;
    const to = start[item + 1]!;
    const first = size;
    sortRange(kept, from, to, order);
    for (let at = from, previous = 0; at < to; at++) {
      const position = kept[at]!;
      const row = rows[position]!;
      const again = size > first && identity(kept[size - 1]!, position) === 0;
      const labelOnly = table.holds[row] === 0 && onlyLabels(table, rows.subarray(from, to), row);
      fate[row] = again && labelGap(previous, position) === 0 ? DUPLICATE : USED;
      previous = position;
      if (again || labelOnly) continue;
      const before = size > first ? kept[size - 1]! : -1;
      if (
        before >= 0 &&
        run?.[before] === run?.[position] &&
        !(numberAt(time, before) < numberAt(time, position))
      )
        unmarked = position;
      kept[size++] = position;
    }
    if (full !== identity) sortRange(kept, first, size, full);
  }
  return { kept: kept.subarray(0, size), start: keptStart, unmarked };
}

/** Whether a row without an answer adds a label to an answered item, or else is a failed repeat. */
function onlyLabels({ holds, texts }: Table, itemRows: Uint32Array, row: number): boolean {
  const [label, run, rater] = [texts.label.codes, texts.run.codes, texts.rater.codes];
  if (!label?.[row]) return false;
  return itemRows.some(
    (other) =>
      holds[other] !== 0 &&
      (!run?.[row] || run[row] === run[other]) &&
      (label[other] !== label[row] || rater?.[other] !== rater?.[row]),
  );
}

/** Every column that tells one answer from another, most telling first. */
export function contentOf(answers: Answers): (Float64Array | Int32Array)[] {
  const { value, predicted, confidence, latencyMs, costUsd } = answers;
  return [value, predicted, confidence, latencyMs, costUsd].filter((column) => column !== null);
}

function comparer(answers: Answers, time: Float64Array | null): (a: number, b: number) => number {
  const columns = [answers.run, time, ...contentOf(answers)].filter((column) => column !== null);
  const { distribution } = answers;
  const width = distribution === null ? 0 : distribution.length / answers.length;
  return (a, b) => {
    let gap = 0;
    for (let at = 0; gap === 0 && at < columns.length; at++)
      gap = compare(columns[at]![a]!, columns[at]![b]!);
    for (let at = 0; gap === 0 && at < width; at++)
      gap = distribution![a * width + at]! - distribution![b * width + at]!;
    return gap;
  };
}

/** NaN comes last, and equals itself. */
function compare(a: number, b: number): number {
  return a - b || Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

const FEW = 12;

/** A stable sort of part of an array. Most parts hold a handful, for which a view costs more than the sort. */
export function sortRange(
  values: Uint32Array,
  from: number,
  to: number,
  order: (a: number, b: number) => number,
): void {
  if (to - from > FEW) return void values.subarray(from, to).sort(order);
  for (let next = from + 1; next < to; next++) {
    const value = values[next]!;
    let at = next;
    for (; at > from && order(values[at - 1]!, value) > 0; at--) values[at] = values[at - 1]!;
    values[at] = value;
  }
}

/** Orders two rows by the cells that were kept on request. */
export function compareKept(kept: Iterable<[string, unknown[]]>, a: number, b: number): number {
  for (const [, cells] of kept) {
    const gap = compareText(textOf(cells[a]), textOf(cells[b]));
    if (gap !== 0) return gap;
  }
  return 0;
}
