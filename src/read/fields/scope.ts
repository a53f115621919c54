import { parse } from "node:path";
import { InputError, quote } from "../../model/errors.js";
import { plainName } from "./names.js";

/** A setting that may be limited to one grader or file, as in `jev:concentration`. */
export interface Scoped {
  scope: string | null;
  name: string;
}

export function splitScope(text: string): Scoped {
  const at = text.lastIndexOf(":");
  return { scope: at < 0 ? null : text.slice(0, at).trim(), name: text.slice(at + 1).trim() };
}

/** The names by which a scope can mean this file. */
export function fileNames(path: string): string[] {
  const { base } = parse(path);
  return [path, base, parse(base.replace(/\.gz$/, "")).name];
}

/** A grader named `gate|vendor/model` also answers to each of its parts. */
export function inScope(scope: string, names: readonly (string | null)[]): boolean {
  const wanted = plainName(scope);
  return names.some(
    (name) =>
      name !== null &&
      [name, ...name.split("|"), parse(name).base].some((part) => plainName(part) === wanted),
  );
}

/** Reads a flag whose values are choices, each for everything or for one grader or file. */
export function scopedChoices<const Choice extends string>(
  flag: string,
  given: readonly string[],
  choices: readonly Choice[],
): (Scoped & { name: Choice })[] {
  return given
    .flatMap((text) => text.split(","))
    .map(splitScope)
    .map(({ scope, name }) => {
      const choice = choices.find((known) => known === name.toLowerCase());
      if (choice !== undefined) return { scope, name: choice };
      throw new InputError(
        `${flag} is ${quote(name)}.`,
        `It must be one of ${choices.join(", ")}, or for one grader or file, NAME:${choices[0]}.`,
      );
    });
}

/** The setting that applies under these names: one limited to them, or else a general one. */
export function applying<Setting extends Scoped>(
  settings: readonly Setting[],
  names: readonly (string | null)[],
): Setting | undefined {
  return (
    settings.findLast(({ scope }) => scope !== null && inScope(scope, names)) ??
    settings.findLast(({ scope }) => scope === null)
  );
}

export function unknownScope(flag: string, scope: string): InputError {
  return new InputError(
    `${flag} is limited to ${quote(scope)}, but no grader or file has that name.`,
    "Before the colon, write a grader's name or a file's name.",
  );
}
