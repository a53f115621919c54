import { quote } from "../../model/errors.js";
import { sumsToOne } from "../../model/sums-to-one.js";
import { denoise } from "../../stats/denoise.js";
import { parseJsonCell } from "../containers/json-text.js";
import { LIMITS } from "../limits.js";
import { classInName } from "./names.js";
import { isEmpty, isPercentage } from "./number-fields.js";
import { fromPercent, numberOf } from "./numbers.js";
import type { View } from "./view.js";

/** What a row's probabilities are called, in the order in which they are stored. */
export interface Shape {
  names: readonly string[];
  /** Keys have no order. Columns and lists do, so `--levels` can name them by position. */
  from: "keys" | "columns" | "list";
}

/** Hands over each row's checked probabilities. Rows alike get one and the same shape. */
export function readDistributions(
  view: View,
  accept: (row: number, shape: Shape, values: Float64Array) => void,
): void {
  const rowAt = view.classCells ? fromColumns(view, view.classCells) : fromCells(view);
  let values = new Float64Array(0);
  for (let row = 0; row < view.length; row++) {
    const found = rowAt(row);
    if (found === undefined) continue;
    const { shape, cells } = found;
    if (values.length !== cells.length) values = new Float64Array(cells.length);
    if (toProbabilities(view, row, cells, values)) accept(row, shape, values);
  }
}

type RowAt = (row: number) => { shape: Shape; cells: ArrayLike<unknown> } | undefined;

function fromColumns(view: View, columns: ArrayLike<unknown>[]): RowAt {
  const headers = view.plan.columns.get("probabilities")!;
  const classes = headers.map(classInName);
  const names = classes.every((name) => name !== undefined)
    ? classes
    : headers.map((header) => header.trim().replace(/^.+\.(?=\D)/, ""));
  const found = { shape: { names, from: "columns" } as const, cells: [] as unknown[] };
  return (row) => {
    for (let at = 0; at < columns.length; at++) found.cells[at] = columns[at]![row];
    return found;
  };
}

function fromCells(view: View): RowAt {
  const column = view.cells.get("probabilities")!;
  let shape: Shape = { names: [], from: "list" };
  return (row) => {
    const cell = withNumpyList(parseJsonCell(column[row]));
    if (typeof cell !== "object" || cell === null) {
      if (isEmpty(cell)) return undefined;
      const remedy = 'Write a list such as [0.2, 0.8] or an object such as {"a": 0.2, "b": 0.8}';
      view.reject(row, `The probabilities ${quote(cell)} cannot be read.`, remedy);
      return undefined;
    }
    if (Array.isArray(cell) || ArrayBuffer.isView(cell)) {
      const cells = cell as ArrayLike<unknown>;
      if (shape.from !== "list" || shape.names.length !== cells.length)
        shape = { names: Array.from(cells, (_, index) => String(index)), from: "list" };
      return { shape, cells };
    }
    const keys = Object.keys(cell);
    const same = shape.from === "keys" && shape.names.length === keys.length;
    if (!(same && shape.names.every((name) => Object.hasOwn(cell, name))))
      shape = { names: keys.sort(), from: "keys" };
    return { shape, cells: shape.names.map((name) => (cell as Record<string, unknown>)[name]) };
  };
}

/** pandas writes a NumPy array without commas: `[0.2 0.8]`. */
function withNumpyList(cell: unknown): unknown {
  const isList = typeof cell === "string" && /^\[[\d\s.e+-]+\]$/.test(cell);
  return isList ? cell.slice(1, -1).trim().split(/\s+/) : cell;
}

function toProbabilities(view: View, row: number, cells: ArrayLike<unknown>, values: Float64Array) {
  const form = view.numberForm;
  let sum = 0;
  for (let at = 0; at < cells.length; at++) {
    const value = numberOf(cells[at], view.origin.decimalComma);
    values[at] = form === "percent" && !isPercentage(cells[at]) ? fromPercent(value) : value;
  }
  if (form === "logits" || form === "logprobs") exponentiate(values, form === "logits");
  for (let at = 0; at < values.length; at++) {
    const value = (values[at] = denoise(values[at]!) + 0);
    sum += value >= 0 && value <= 1 ? value : Number.NaN;
  }
  if (sumsToOne(sum, values.length) && values.length <= LIMITS.classes) return true;
  // The log-probabilities of the likeliest few tokens leave some mass out.
  if (form === "logprobs" && sum > 0 && sum < 1) return true;
  const given = Array.from(cells);
  if (!given.every(isEmpty)) view.reject(row, ...complaint(given, sum));
  return false;
}

function exponentiate(values: Float64Array, normalise: boolean): void {
  const top = normalise ? values.reduce((a, b) => Math.max(a, b), -Infinity) : 0;
  for (let at = 0; at < values.length; at++) values[at] = Math.exp(values[at]! - top);
  const sum = normalise ? values.reduce((a, b) => a + b, 0) : 1;
  for (let at = 0; at < values.length; at++) values[at]! /= sum;
}

function complaint(cells: unknown[], sum: number): [string, string] {
  if (cells.length > LIMITS.classes)
    return [
      `An answer has ${cells.length} options; the limit is ${LIMITS.classes}.`,
      "Give the top answer and its probability instead",
    ];
  return [
    `The probabilities ${quote(cells)} ${sumFault(sum)}.`,
    "Give one for every class. For another scale, add --numbers percent, logits or logprobs",
  ];
}

/** Completes "The probabilities …". A sum of NaN means that one of them is out of range. */
export function sumFault(sum: number): string {
  return Number.isNaN(sum)
    ? "are not all numbers from 0 to 1"
    : `sum to ${Number(sum.toFixed(4))}, not 1`;
}
