import { readFileSync } from "node:fs";
import { InputError } from "../model/errors.js";

/** A kind of JSON file that Calibrant writes and reads back. */
export interface StoredKind {
  /** Such as `policy`. */
  noun: string;
  format: number;
  /** What to do about a file that is faulty, and about one that is not there. */
  ifFaulty: string;
  ifMissing: string;
}

/** The JSON at a path, or an object given in its place, with its format number checked. */
export function loadStored(
  kind: StoredKind,
  source: string | object,
): { value: unknown; place: string } {
  const place = typeof source === "string" ? source : kind.noun;
  const value = typeof source === "string" ? readJson(kind, source) : source;
  const format = (value as { format?: unknown } | null)?.format;
  if (format === kind.format) return { value, place };
  if (typeof format === "number" && format > kind.format) {
    const problem = `The ${kind.noun} has format ${format}, and this release reads format ${kind.format}.`;
    throw new InputError(problem, "Upgrade Calibrant.", place);
  }
  const problem = `This is not a ${kind.noun}: it lacks "format": ${kind.format}.`;
  throw new InputError(problem, kind.ifFaulty, place);
}

function readJson({ noun, ifFaulty, ifMissing }: StoredKind, path: string): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") throw new InputError(`There is no such ${noun}.`, ifMissing, path);
    throw new InputError(`This cannot be read as a ${noun} (${message}).`, ifFaulty, path);
  }
}
