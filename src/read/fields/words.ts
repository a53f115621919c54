import { NO, YES } from "../../model/scale.js";
import { LIMITS } from "../limits.js";
import { numberIn } from "./numbers.js";

function wordsFor(yes: string, no: string): ReadonlyMap<string, number> {
  return new Map([
    ...yes.split(" ").map((word) => [word, YES] as const),
    ...no.split(" ").map((word) => [word, NO] as const),
  ]);
}

export const YES_NO = wordsFor("yes y true t 1", "no n false f 0");

/** These name the outcome, whichever answer leads to it. */
export const OUTCOMES = wordsFor("pass passed", "fail failed");

/** `YES` or `NO`, for an answer or an outcome. Undefined for any other word. */
export function yesNoOf(key: string): number | undefined {
  return YES_NO.get(key) ?? OUTCOMES.get(key);
}

export function isYesNo(key: string): boolean {
  return yesNoOf(key) !== undefined;
}

/** How data frames, databases and spreadsheets write an empty cell. */
export function isNothing(key: string): boolean {
  return /^(na|n\/a|#n\/a|nan|<na>|nat|null|none|undefined|\\n|-|–|—)$/.test(key);
}

/** The spellings of an empty cell that a program writes. Unlike `none`, people seldom choose them as names. */
export const GAP_MARKS: readonly string[] = String.raw`NA <NA> N/A #N/A NaN nan NULL null \N`.split(
  " ",
);

/** What stands in an answer's cell when the call failed. */
export function isNoAnswer(key: string): boolean {
  return isNothing(key) || /^(error|timeout)$/.test(key);
}

/** One spelling for each answer or label: `Yes` is `yes`, and `3.0` is `3`. */
export function keyOf(text: string): string {
  const number = /^[-+]?[\d.,]{1,20}(e-\d+)?\s?%?$/i.test(text) ? numberIn(text, true) : Number.NaN;
  const exact = Math.abs(number) <= Number.MAX_SAFE_INTEGER;
  return exact ? String(number) : text.normalize().replaceAll("\u00a0", " ").trim().toLowerCase();
}

export function isNumeric(key: string): boolean {
  return key !== "" && Math.abs(Number(key)) <= LIMITS.magnitude;
}

/** Strictly between 0 and 1, as a probability or a share of raters may be. */
export function isFraction(key: string): boolean {
  return Number(key) > 0 && Number(key) < 1;
}

/** A cell as text, without spaces around it and with composed accents. Empty if it has no value. */
export function textOf(cell: unknown): string {
  if (typeof cell === "string")
    return /[\u0300-\uffff]/.test(cell) ? cell.normalize().trim() : cell.trim();
  if (cell === null || cell === undefined || Number.isNaN(cell)) return "";
  if (typeof cell !== "object") return String(cell as number);
  if (cell instanceof Date) return cell.toJSON() ?? "";
  return JSON.stringify(cell, (_, part: unknown) =>
    typeof part === "bigint" ? String(part) : part,
  );
}

/** A parser's cell may be a slice that keeps a whole chunk of the file alive. This is a copy. */
export function detached<Cell>(cell: Cell): Cell {
  return typeof cell === "string" ? (` ${cell}`.slice(1) as Cell) : cell;
}

const RUNS = /\d+|\D+/g;

/** Orders `run2` before `run10`, alike on every machine. */
export function naturalOrder(a: string, b: string): number {
  if (a === b) return 0;
  const left = a.toLowerCase().match(RUNS) ?? [];
  const right = b.toLowerCase().match(RUNS) ?? [];
  for (let at = 0; at < Math.min(left.length, right.length); at++) {
    const [x, y] = [left[at]!, right[at]!];
    const gap = /^\d/.test(x) && /^\d/.test(y) ? Number(x) - Number(y) : compareText(x, y);
    if (gap) return gap;
  }
  return left.length - right.length || compareText(a, b);
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
