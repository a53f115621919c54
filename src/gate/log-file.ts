import * as fs from "node:fs";
import { dirname } from "node:path";
import type * as z from "zod/mini";
import { InputError, quote } from "../model/errors.js";
import { isTornLine } from "../read/torn-line.js";

/** The format of the queue and of the label store, which every line states. */
export const LOG_FORMAT = 1;

/** A writer holds the lock for a few milliseconds, so one this old belongs to a dead process. */
const STALE_LOCK_MS = 3000;
const LOCK_RETRY_MS = 2;
const LINES_AT_ONCE = 100;

/**
 * The lines of an append-only JSON Lines file. None if there is no file yet.
 *
 * @param name What the file should be, for messages.
 */
export function readLog<Line>(path: string, schema: z.ZodMiniType<Line>, name: string): Line[] {
  const lines: Line[] = [];
  for (const [number, text] of linesOf(bytesOf(path))) {
    const json = text.trim();
    const value = parsed(json);
    if (value === undefined && isTornLine(json)) continue;
    const line = schema.safeParse(value).data;
    if (line === undefined) throw refusal(json, value, name, `${path}, line ${number}`);
    lines.push(line);
  }
  return lines;
}

/**
 * Adds lines, all or none, and returns once they are on the disk.
 *
 * @param linesToAdd Called while no other writer can act, so that it may look at the file first.
 */
export function appendLog<Line extends { item: string }>(
  path: string,
  linesToAdd: () => Line[],
): number {
  try {
    fs.mkdirSync(dirname(path), { recursive: true });
    return whileLocked(`${path}.lock`, () => {
      const lines = linesToAdd();
      if (lines.length > 0) append(path, textsOf(lines));
      return lines.length;
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    const problem = `Nothing was saved (${(error as Error).message}).`;
    throw new InputError(problem, "Make room or make the file writable, and try again.", path);
  }
}

/** Numbered from 1, and decoded one by one, as a long queue does not fit in one string. */
function* linesOf(bytes: Buffer): Generator<[number, string]> {
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const end = bytes.indexOf("\n", start) + 1 || bytes.length;
    yield [number, bytes.toString("utf8", start, end)];
    start = end;
  }
}

function* textsOf(lines: readonly { item: string }[]): Generator<string> {
  for (let at = 0; at < lines.length; at += LINES_AT_ONCE)
    yield lines
      .slice(at, at + LINES_AT_ONCE)
      .map(lineText)
      .join("");
}

/** A torn line is known by its first two keys, and ASCII cannot be torn within a character. */
function lineText({ item, ...rest }: { item: string }): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify({ format: LOG_FORMAT, item, ...rest }).replace(/[\u0080-\uffff]/g, escaped)}\n`;
}

function append(path: string, texts: Iterable<string>): void {
  const content = bytesOf(path);
  const end = content.lastIndexOf("\n") + 1;
  const tail = content.toString("utf8", end);
  const torn = parsed(tail.trim()) === undefined && isTornLine(tail);
  const size = torn ? end : content.length;
  const file = fs.openSync(path, "a");
  try {
    if (size < content.length) fs.truncateSync(path, size);
    if (!torn) fs.writeFileSync(file, "\n");
    for (const text of texts) fs.writeFileSync(file, text);
    fs.fsyncSync(file);
  } catch (error) {
    fs.truncateSync(path, size);
    throw error;
  } finally {
    fs.closeSync(file);
  }
}

/** Appending alone needs no lock, but cutting off a torn line could take another's label with it. */
function whileLocked<Result>(lock: string, work: () => Result): Result {
  for (;;) {
    try {
      fs.mkdirSync(lock);
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      const taken = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Math.abs(Date.now() - taken) > STALE_LOCK_MS) release(lock);
      else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_RETRY_MS);
    }
  }
  try {
    return work();
  } finally {
    release(lock);
  }
}

function release(lock: string): void {
  try {
    fs.rmdirSync(lock);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
}

function bytesOf(path: string): Buffer {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Error("it is not an ordinary file");
    return stats ? fs.readFileSync(path) : Buffer.alloc(0);
  } catch (error) {
    throw new InputError(
      `This cannot be read (${(error as Error).message}).`,
      "Check the path.",
      path,
    );
  }
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function refusal(json: string, value: unknown, name: string, place: string): InputError {
  if (/^([<=>|])\1{6}/.test(json)) {
    return new InputError(
      "This is a merge marker.",
      "Delete the markers and keep both sides.",
      place,
    );
  }
  const format = (value as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > LOG_FORMAT) {
    const problem = `This line has format ${format}, and this release reads format ${LOG_FORMAT}.`;
    return new InputError(problem, "Upgrade Calibrant.", place);
  }
  return new InputError(
    `${quote(json)} is not a line of a ${name}.`,
    "Correct it, or name another file.",
    place,
  );
}
