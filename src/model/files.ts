import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError } from "./errors.js";

/** Refuses to write over any of the files that a command reads, under whatever name or link. */
export function protectInputs(out: string, inputs: readonly unknown[]): void {
  const target = identity(out);
  const same = (input: unknown) => typeof input === "string" && identity(input) === target;
  if (target === null || !inputs.flat().some(same)) return;
  throw new InputError("This is one of the inputs.", "Name another file to write to.", out);
}

function identity(path: string): string | null {
  const stats = path === "-" ? statOf(path, () => fs.fstatSync(0)) : statOf(path);
  return stats ? `${stats.dev}:${stats.ino}` : null;
}

/** What is at a path, if anything can be reached there. Writing to it will say why not. */
export function statOf(
  path: string,
  stat: (path: string) => fs.Stats = fs.statSync,
): fs.Stats | undefined {
  try {
    return stat(path);
  } catch {
    return undefined;
  }
}

/** Writes a file whole or not at all: a failure leaves what was there before. */
export function writeWhole(path: string, content: string | Iterable<string>): void {
  for (const _ of drafting(path, typeof content === "string" ? [content] : content));
}

/** As `writeWhole`, for content that takes long to make. Ctrl-C leaves no draft behind. */
export async function writeInParts(path: string, parts: Iterable<string>): Promise<void> {
  const steps = drafting(path, parts);
  const stop = (signal: NodeJS.Signals) => {
    steps.return();
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  try {
    for (const _ of steps) await setImmediate();
  } finally {
    process.off("SIGINT", stop).off("SIGTERM", stop);
  }
}

/** Writes a draft beside the file, pausing after each part, and then puts it in the file's place. */
function* drafting(path: string, parts: Iterable<string>): Generator<void, void> {
  let draft: string | undefined;
  try {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) throw new Error("it is not an ordinary file");
    const target = existing ? fs.realpathSync(path) : path;
    if (existing) fs.accessSync(target, fs.constants.W_OK);
    fs.mkdirSync(dirname(target), { recursive: true });
    const name = join(dirname(target), `.${basename(target).slice(0, 100)}.${process.pid}.tmp`);
    const file = fs.openSync(name, "w", existing?.mode);
    draft = name;
    try {
      for (const part of parts) yield fs.writeFileSync(file, part);
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(draft, target);
  } catch (error) {
    throw error instanceof InputError ? error : cannotWrite(path, error);
  } finally {
    if (draft !== undefined) fs.rmSync(draft, { force: true });
  }
}

/** The system's refusal to write a file, as a message for the user. */
export function cannotWrite(path: string, error: unknown): InputError {
  const problem = `Cannot write this file (${(error as Error).message}).`;
  return new InputError(problem, "Name a place that is writable and has room.", path);
}
