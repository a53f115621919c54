import JSON5 from "json5";
import { InputError, quote } from "../../model/errors.js";
import { LIMITS } from "./limits.js";

// These patterns start from a quote that follows a letter or digit and precedes a colon. Inside a
// string every quote follows a backslash, so they match only the value of a key.
const INEXACT =
  /(\w"[ \t]*:[ \t]*)(-?\d{16,}(?![\d.eE])|NaN|-?Infinity|\[[\s\d,]*\d{16}[\s\d,]*\])/g;
const NUMBER = /-?\d[\d.eE+-]*/g;
/** Seen before parsing, which would take gigabytes for a long run of brackets. */
const OPENS_TOO_DEEP = new RegExp(String.raw`^(?:\s*(?:\[|\{\s*"\w*"\s*:)){${LIMITS.nesting + 1}}`);
const NOT_FINITE = new Map([
  ["NaN", "null"],
  ["Infinity", "1e999"],
  ["-Infinity", "-1e999"],
]);

/**
 * Rewrites the values that parsing would change: a version such as 1.10 and an id beyond 2^53
 * become text, and Python's bare NaN becomes null.
 */
export function exactValues(versionColumns: readonly string[] = []): (json: string) => string {
  const keys = [
    "version",
    "model",
    "rubric",
    ...versionColumns.flatMap((path) => /\w+$/.exec(path) ?? []),
  ];
  const versions = new RegExp(
    String.raw`((?:${keys.join("|")})"[ \t]*:[ \t]*)(\d[\d.e+-]*|\[[\s\d.,]*\])`,
    "gi",
  );
  return (json) => json.replace(versions, keepExact).replace(INEXACT, keepExact);
}

function keepExact(_: string, key: string, value: string): string {
  return key + (NOT_FINITE.get(value) ?? value.replace(NUMBER, asTextIfChanged));
}

function asTextIfChanged(number: string): string {
  return String(Number(number)) === number ? number : `"${number}"`;
}

/**
 * Parses JSON, and what people and Python write for it: comments, trailing commas, NaN in arrays.
 *
 * @param place Names a line of the text, counted from 1, or the text as a whole.
 */
export function parseJson(text: string, place: (line?: number) => string): unknown {
  if (text.length <= LIMITS.nesting) return parseLeniently(text, place);
  const value = OPENS_TOO_DEEP.test(text) ? undefined : parseLeniently(text, place);
  if (value === undefined || nestsDeeper(value, LIMITS.nesting)) {
    const problem = `The JSON is nested deeper than the limit of ${LIMITS.nesting} levels.`;
    throw new InputError(problem, "Leave out the deeply nested values.", place());
  }
  return value;
}

function parseLeniently(text: string, place: (line?: number) => string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The lenient parser is slow, and could only say the same of a file that was cut off.
    const { message } = error as SyntaxError;
    if (message.includes("end of JSON") || message.includes(`position ${text.length}`)) {
      const problem = `The JSON stops early, at ${quote(text.trimEnd().slice(-40))}.`;
      throw new InputError(problem, "The file may be cut off: export it again.", place());
    }
  }
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { lineNumber, columnNumber } = error as { lineNumber: number; columnNumber: number };
    const line = text.split("\n", lineNumber).at(-1) ?? "";
    const near = quote(line.slice(Math.max(0, columnNumber - 20), columnNumber + 20).trim());
    const problem = `This is not valid JSON, at character ${columnNumber}, near ${near}.`;
    throw new InputError(problem, "Mend it, or export the file again.", place(lineNumber));
  }
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => nestsDeeper(part, levels - 1));
}

const keepExactValues = exactValues();

/** The object or array that a cell's text spells. Any other cell is given back as it is. */
export function parseJsonCell(cell: unknown): unknown {
  if (typeof cell !== "string" || !/^\s*[[{]/.test(cell)) return cell;
  try {
    return parseJson(keepExactValues(cell), () => "");
  } catch {
    return cell;
  }
}
