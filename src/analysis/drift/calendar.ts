import type { Group } from "../../model/dataset.js";
import { InputError, quote, type Warning } from "../../model/errors.js";
import { orderByKey } from "../../stats/order.js";
import { positionsWhere } from "../../stats/sample.js";
import type { Units } from "../pairing/measures.js";
import type { Keys } from "./pool.js";
import type { Window } from "./types.js";

const DAY = 86_400_000;
/** Days before 1970 at which windows are counted from: a Monday, earlier than any date. */
const EPOCH = 700_003;

/** Numbers the window that holds a time, in UTC, by the day on which it starts. Weeks start on Monday. */
export function windowNumberer(window: Window): (time: number) => number {
  const months = new Map<number, number>();
  return (time) => {
    const day = Math.floor(time / DAY) + EPOCH;
    if (window === "day") return day;
    if (window === "week") return day - (day % 7);
    if (!months.has(day)) months.set(day, day - new Date(time).getUTCDate() + 1);
    return months.get(day)!;
  };
}

/** `2026-03-02`. */
export function windowName(number: number): string {
  return new Date((number - EPOCH) * DAY).toISOString().slice(0, 10);
}

/** The first window that is watched. */
export function firstWindow(window: Window, baseline: string | undefined): number {
  if (baseline === undefined) return 0;
  const time = /^\d{4}-\d\d(-\d\d)?$/.test(baseline) ? Date.parse(baseline) : Number.NaN;
  if (!Number.isNaN(time)) return windowNumberer(window)(time);
  throw new InputError(
    `--baseline is ${quote(baseline)}.`,
    "With --window it is the date to watch from, such as 2026-03-02.",
  );
}

/** A group's answers from the window `first` on, as one unit for each item and window. */
export function windowUnits(
  { items, answers }: Group,
  numberOf: (time: number) => number,
  first: number,
): Units & Keys {
  const itemOf = new Uint32Array(answers.length);
  const windowOf = new Uint32Array(answers.length);
  for (let item = 0; item < items.length; item++) {
    for (let row = items.answerStart[item]!; row < items.answerStart[item + 1]!; row++) {
      const time = answers.time?.[row] ?? Number.NaN;
      itemOf[row] = item;
      if (!Number.isNaN(time)) windowOf[row] = numberOf(time);
    }
  }
  const watched = positionsWhere(answers.length, (row) => windowOf[row]! >= Math.max(1, first));
  const row = orderByKey(windowOf, watched);
  const opens = (at: number) =>
    at === 0 ||
    at === row.length ||
    itemOf[row[at]!] !== itemOf[row[at - 1]!] ||
    windowOf[row[at]!] !== windowOf[row[at - 1]!];
  const start = positionsWhere(row.length + 1, opens);
  const firsts = start.subarray(0, -1).map((at) => row[at]!);
  const item = firsts.map((at) => itemOf[at]!);
  const count = new Float64Array(item.length).map((_, unit) => items.count[item[unit]!]!);
  const [id, window] = [item.map((at) => items.id[at]!), firsts.map((at) => windowOf[at]!)];
  return { item, row, start, count, id, window };
}

/** Answers without a time are in no window. */
export function untimed(groups: readonly Group[]): Warning[] {
  let [rows, timed] = [0, 0];
  for (const { answers } of groups) {
    rows += answers.length;
    for (const time of answers.time ?? []) if (!Number.isNaN(time)) timed++;
  }
  if (timed === 0 && rows > 0) {
    const problem = "--window needs the time of each answer, and none has one.";
    throw new InputError(problem, "Name the column with --map time=COLUMN.");
  }
  const message = `Answers without a time are left out: ${rows - timed} of ${rows}.`;
  return timed === rows ? [] : [{ code: "untimed-answers", message }];
}
