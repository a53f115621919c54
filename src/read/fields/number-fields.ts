import { quote } from "../../model/errors.js";
import type { NumberForm } from "../../model/scale.js";
import { denoise } from "../../stats/denoise.js";
import { LIMITS } from "../limits.js";
import { holdsSeconds } from "./names.js";
import { fromPercent, numberOf } from "./numbers.js";
import type { View } from "./view.js";
import { isNoAnswer, textOf } from "./words.js";

interface Rule {
  min: number;
  max: number;
  /** Completes "is not …". */
  expected: string;
  remedy: string;
}

const SHARE = { min: 0, max: 1, expected: "a number from 0 to 1" };
const LARGEST = LIMITS.magnitude.toExponential();
const AMOUNT = { min: 0, max: LIMITS.magnitude, expected: `a number from 0 to ${LARGEST}` };
const CORRECT = "Correct the value";

const RULES = {
  probability: {
    ...SHARE,
    remedy: `${CORRECT}. For another scale, add --numbers percent, logits or logprobs, or --map rating=COLUMN`,
  },
  confidence: { ...SHARE, remedy: `${CORRECT}, or add --numbers percent if it runs to 100` },
  rating: {
    min: -LIMITS.magnitude,
    max: LIMITS.magnitude,
    expected: `a number within ±${LARGEST}`,
    remedy: CORRECT,
  },
  sample_rate: { ...SHARE, remedy: "Give the item's chance of being labelled, such as 0.1" },
  count: {
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    expected: "a whole number, 0 or more",
    remedy: CORRECT,
  },
  latency_ms: {
    ...AMOUNT,
    remedy: `${CORRECT}, or leave the column unread with --map latency_ms=`,
  },
  cost_usd: { ...AMOUNT, remedy: `${CORRECT}, or leave the column unread with --map cost_usd=` },
} satisfies Record<string, Rule>;

export type NumberField = keyof typeof RULES;

export const NUMBER_RULES: Readonly<Record<NumberField, Rule>> = RULES;

const FORMS: Record<NumberForm, (value: number) => number> = {
  percent: fromPercent,
  logits: (value) => 1 / (1 + Math.exp(-value)),
  logprobs: Math.exp,
};

/** A field's numbers, checked; NaN where a row has none. */
export function readNumbers(view: View, field: NumberField): Float64Array | undefined {
  const cells = view.cells.get(field);
  if (cells === undefined) return undefined;
  const { min, max, expected, remedy } = NUMBER_RULES[field];
  const { decimalComma } = view.origin;
  const convert = conversionOf(view, field);
  const whole = field === "count";
  const values = new Float64Array(view.length);
  for (let row = 0; row < view.length; row++) {
    const cell = cells[row];
    let value = cell === "" ? Number.NaN : numberOf(cell, decimalComma);
    if (convert !== undefined && !isPercentage(cell)) value = convert(value);
    // Adding 0 turns -0 into 0.
    value = denoise(value) + 0;
    if (value >= min && value <= max && (!whole || isCount(value, cell, decimalComma))) {
      values[row] = value;
      continue;
    }
    values[row] = Number.NaN;
    if (isEmpty(cell)) continue;
    const unclear = whole && decimalComma && GROUPED.test(textOf(cell));
    const advice = unclear ? "Write it without a thousands separator" : remedy;
    view.reject(row, `The ${field} ${quote(cell)} is not ${expected}.`, advice);
  }
  return values;
}

export function isEmpty(cell: unknown): boolean {
  if (cell === "" || cell === null || cell === undefined) return true;
  const text = textOf(cell);
  return text === "" || isNoAnswer(text.toLowerCase());
}

export function isPercentage(cell: unknown): boolean {
  return typeof cell === "string" && cell.includes("%");
}

function conversionOf(view: View, field: NumberField): ((value: number) => number) | undefined {
  const form = view.numberForm;
  if (field === "probability" && form !== undefined) return FORMS[form];
  if (field === "confidence" && form === "percent") return fromPercent;
  const column = view.plan.columns.get(field)?.[0] ?? "";
  return field === "latency_ms" && holdsSeconds(column) ? toMilliseconds : undefined;
}

function toMilliseconds(seconds: number): number {
  return Math.round(seconds * 1e9) / 1e6;
}

const GROUPED = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** Where commas may be decimal, `1.000` is one or a thousand. */
function isCount(value: number, cell: unknown, decimalComma: boolean): boolean {
  return (
    Number.isInteger(value) &&
    !(decimalComma && typeof cell === "string" && GROUPED.test(cell.trim()))
  );
}
