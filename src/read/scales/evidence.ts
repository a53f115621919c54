import type { Shape } from "../fields/distribution.js";
import { keyOf, naturalOrder } from "../fields/words.js";
import {
  type Codes,
  HAS_CONFIDENCE,
  HAS_DISTRIBUTION,
  HAS_PREDICTED,
  HAS_PROBABILITY,
  HAS_RATING,
  type Table,
  type TextColumn,
} from "../table/table.js";

/** A distinct answer or label. */
export interface Word {
  code: number;
  text: string;
  key: string;
}

/** What a family's rows hold, whatever their order. */
export interface Evidence {
  rows: Uint32Array;
  /** The `HAS_` bit of the field that makes a row an answer, or `ALL_FAILED`. */
  form: number;
  hasConfidence: boolean;
  /** Some row has another field for the answer's numbers. */
  mixed: boolean;
  predicted: Word[];
  labels: Word[];
  shapes: (Shape & { code: number })[];
}

/** The form of a family in which no row has an answer. */
export const ALL_FAILED = 0;

/** The richest form of answer comes first. */
const FORMS = [HAS_DISTRIBUTION, HAS_PROBABILITY, HAS_RATING, HAS_PREDICTED, HAS_CONFIDENCE];

export function gatherEvidence(
  table: Table,
  rows: Uint32Array,
  labelRows: Uint32Array,
  kind?: string,
): Evidence {
  let held = 0;
  for (let at = 0; at < rows.length; at++) held |= table.holds[rows[at]!]!;
  const asked = kind === "rating" ? HAS_RATING : 0;
  const form = [asked, ...FORMS].find((bit) => held & bit) ?? ALL_FAILED;
  const { distributions } = table;
  const shapes =
    distributions === null ? [] : distinct(distributions.shape, distributions.shapes.length, rows);
  return {
    rows,
    form,
    hasConfidence: Boolean(held & HAS_CONFIDENCE),
    mixed: Boolean(held & ~form & (HAS_DISTRIBUTION | HAS_PROBABILITY | HAS_RATING)),
    predicted: form === HAS_RATING ? [] : wordsIn(table.texts.predicted, rows),
    labels: wordsIn(table.texts.label, labelRows),
    shapes: shapes.map((code) => ({ ...distributions!.shapes[code]!, code })),
  };
}

function wordsIn({ codes, values }: TextColumn, rows: Uint32Array): Word[] {
  return (codes === null ? [] : distinct(codes, values.length, rows)).map((code) => ({
    code,
    text: values[code]!,
    key: keyOf(values[code]!),
  }));
}

function distinct(codes: Codes, size: number, rows: Uint32Array): number[] {
  const seen = new Uint8Array(size).fill(1, 0, 1);
  const found: number[] = [];
  for (let at = 0; at < rows.length; at++) {
    const code = codes[rows[at]!]!;
    if (seen[code] === 0) found.push(code);
    seen[code] = 1;
  }
  return found;
}

/** One name for each distinct word, in order: numbers by value, and each in one spelling. */
export function classNames(words: readonly Pick<Word, "text" | "key">[]): string[] {
  const names = new Map<string, string>();
  for (const { text, key } of words) {
    const name = Number.isFinite(Number(key)) ? key : text;
    if (!(names.get(key)! < name)) names.set(key, name);
  }
  const numeric = [...names.keys()].every((key) => Number.isFinite(Number(key)));
  return [...names.values()].sort(numeric ? (a, b) => Number(a) - Number(b) : naturalOrder);
}
