import type { NumberForm } from "../../model/scale.js";
import type { Origin } from "../batch.js";
import type { Shape } from "../fields/distribution.js";
import type { NumberField } from "../fields/number-fields.js";
import type { ItemIds } from "./item-names.js";

/** Every row that was read, in file order and in columns, before it is given any meaning. */
export interface Table {
  length: number;
  /** A malformed answer stays as a grader failure, and is not set aside. */
  malformedFails: boolean;
  files: File[];
  contexts: Context[];
  /** Each row's index into `contexts`. */
  context: Codes;
  /** What the row says of the grader: the `HAS_` bits, or `ERRED`. */
  holds: Uint8Array;
  /** Index into `FATES`. Later steps fill it in. */
  fate: Uint8Array;
  /** Each row's item; `items.count` if it names none. */
  item: Uint32Array;
  items: ItemIds;
  /** Where the names proved to be no items: what `item` held, so that lists can still show them. */
  caption?: Uint32Array;
  /** The rows, ordered by item and then as they were read. */
  order: Uint32Array;
  numbers: Partial<Record<NumberField | "time", Float64Array>>;
  texts: Record<TextField, TextColumn>;
  /** Null where no row has `probabilities`. */
  distributions: Distributions | null;
  by: TextColumn[];
  kept: Map<string, unknown[]>;
  /** Whether a label was given for another text than these answers. Absent if no label says. */
  isOtherRevision?: (label: number, answers: Uint32Array) => boolean;
  /** Where a row was read, such as `scores.csv, line 12`. */
  placeOf(row: number): string;
}

export type Codes = Uint8Array | Uint16Array | Uint32Array;

export type TextField = "predicted" | "label" | "rater" | "label_source" | "run";

/** Code 0 is the empty text. */
export interface TextColumn {
  codes: Codes | null;
  values: string[];
}

export interface Distributions {
  shapes: Shape[];
  /** Each row's index into `shapes`; 0 if it has no probabilities. */
  shape: Codes;
  start: Uint32Array;
  values: Float64Array;
}

export interface File {
  origin: Origin;
  role: "answers" | "labels";
  /** Its position among the inputs. */
  input: number;
  /** Where each field was read from. */
  fields: Map<string, Set<string>>;
  columns: Set<string>;
  hasAnswers: boolean;
  namesGraders: boolean;
}

/** What many rows share. Empty text stands for a field that they lack. */
export interface Context {
  file: File;
  check: string;
  grader: string;
  version: string;
  rubric: string;
  kind: string;
  levels: string;
  options: string;
  pass: string;
  probabilityColumn: string;
  numberForm: NumberForm | undefined;
  /** The rows hold a further rater's column, and their answers were read beside the first. */
  extraRater: boolean;
  /** Where the first of these rows is. */
  place: string;
}

export const HAS_DISTRIBUTION = 1;
export const HAS_PROBABILITY = 2;
export const HAS_RATING = 4;
export const HAS_PREDICTED = 8;
export const HAS_CONFIDENCE = 16;
export const ERRED = 32;

/** Why a row was set aside. A row starts as a label that no answer has claimed. */
export const FATES = [
  "label without an answer",
  "used",
  "invalid",
  "duplicate",
  "replaced by the rater's later label",
  "not applicable",
  "no label",
  "count of 0",
] as const;
export const [UNCLAIMED, USED, MALFORMED, DUPLICATE, REPLACED, NOT_APPLICABLE, NO_LABEL, NO_ITEMS] =
  [0, 1, 2, 3, 4, 5, 6, 7];

/** NaN where the column or the cell is missing, so that every comparison with it is false. */
export function numberAt(column: Float64Array | null | undefined, row: number): number {
  return column ? column[row]! : Number.NaN;
}

export function textAt({ codes, values }: TextColumn, row: number): string {
  return values[codes?.[row] ?? 0]!;
}

export function rejectRow(table: Table, row: number): void {
  if (!table.malformedFails || contextAt(table, row).file.role === "labels") {
    table.fate[row] = MALFORMED;
    return;
  }
  table.holds[row] = ERRED;
  const { predicted, label } = table.texts;
  for (const codes of [predicted.codes, label.codes, table.distributions?.shape])
    if (codes) codes[row] = 0;
}

export function contextAt(table: Table, row: number): Context {
  return table.contexts[table.context[row]!]!;
}
