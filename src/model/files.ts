import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "./errors.js";

/** Refuses to write over any of the files that a command reads, under whatever name or link. */
export function protectInputs(out: string, inputs: readonly unknown[]): void {
  const target = identity(out);
  const same = (input: unknown) => typeof input === "string" && identity(input) === target;
  if (target === null || !inputs.flat().some(same)) return;
  throw new InputError("This is one of the inputs.", "Name another file with --out.", out);
}

function identity(path: string): string | null {
  try {
    const { dev, ino } = path === "-" ? fs.fstatSync(0) : fs.statSync(path);
    return `${dev}:${ino}`;
  } catch {
    return null;
  }
}

/** Writes a file whole or not at all: a failure leaves what was there before. */
export function writeWhole(path: string, content: string | Iterable<string>): void {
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
      for (const part of typeof content === "string" ? [content] : content) {
        fs.writeFileSync(file, part);
      }
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(draft, target);
  } catch (error) {
    if (draft !== undefined) fs.rmSync(draft, { force: true });
    if (error instanceof InputError) throw error;
    const problem = `Cannot write this file (${(error as Error).message}).`;
    throw new InputError(problem, "Name a place that is writable and has room.", path);
  }
}
