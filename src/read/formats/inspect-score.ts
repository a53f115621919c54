import type { ExportRow } from "./format.js";
import { isAnswerObject } from "./jev-answer.js";
import { isMissing, textOf } from "./json.js";

const PARTIAL = "P";
const LETTERS = new Map<unknown, string>([
  ["C", "pass"],
  ["I", "fail"],
  ["N", "fail"],
]);

/** A score's checks with their values: one, or one for each key of an object or list. */
export function scoreParts(scorer: string, value: unknown): [check: string, value: unknown][] {
  if (typeof value !== "object" || value === null || isAnswerObject(value))
    return [[scorer, value]];
  return Object.entries(value).map(([key, part]) => [`${scorer}.${key}`, part]);
}

/** A number may be a share, a ratio or a probability. Nothing says which, so it is a rating. */
export function answerOf(value: unknown): ExportRow {
  if (isUnscored(value)) return { error: "the scorer gave no value" };
  if (isAnswerObject(value)) return { answer: value };
  if (value === PARTIAL) return { rating: 0.5 };
  if (typeof value !== "boolean" && Number.isFinite(Number(value))) return { rating: value };
  return { predicted: LETTERS.get(value) ?? value };
}

export function labelOf(value: unknown): unknown {
  if (isUnscored(value)) return undefined;
  return value === PARTIAL ? "fail" : (LETTERS.get(value) ?? value);
}

function isUnscored(value: unknown): boolean {
  return isMissing(value) || /^(NaN|-?Infinity)$/.test(textOf(value) ?? "");
}
