import { extname } from "node:path";
import { InputError, quote } from "../model/errors.js";
import { protectInputs, writeWhole } from "../model/files.js";
import { listOf } from "../render/format.js";
import { printNotice } from "./messages.js";

/** The settings that name files which some command reads. */
const READ_FROM = ["labels", "config", "policy", "store", "queue", "apply", "items"];

/** The file's extension in lower case, if it is one of those that the flag takes. */
export function extensionOf<Extension extends string>(
  flag: string,
  file: string,
  allowed: readonly Extension[],
): Extension {
  const extension = allowed.find((one) => one === extname(file).toLowerCase());
  if (extension !== undefined) return extension;
  const remedy = `End it in ${listOf(allowed, allowed.length, "or")}.`;
  throw new InputError(`${flag} is ${quote(file)}.`, remedy);
}

/** Refuses, before any work, an output that is one of the operands or is named by a setting. */
export function guardOutputs(
  outputs: readonly (string | undefined)[],
  operands: readonly string[],
  options: object,
): void {
  const named = READ_FROM.map((name) => (options as Record<string, unknown>)[name]);
  for (const output of outputs)
    if (output !== undefined) protectInputs(output, [...operands, ...named]);
}

/** Writes a file whole, and says so. */
export function saveFile(file: string, content: string | Iterable<string>): void {
  writeWhole(file, content);
  printNotice(`Wrote ${file}`);
}

/** In the system's browser, or whatever else it opens such a file or address with. */
export async function openForUser(target: string): Promise<void> {
  await (await import("open")).default(target);
}
