import { InputError, quote } from "../errors.js";
import { checkKeys } from "./all.js";

/**
 * The setting that a name means, also when it is spelt as its flag: `max-false-pass`. Any other
 * name is an error, since ignoring a misspelt one would quietly loosen a promise.
 */
export function knownName(name: string, known: readonly string[], place?: string): string {
  const plain = (key: string) => key.replace(/[-_]/g, "").toLowerCase();
  const found = known.find((key) => plain(key) === plain(name));
  if (found !== undefined) return found;
  const remedy = `Those allowed here are ${known.toSorted().join(", ")}.`;
  throw new InputError(`${quote(name)} is not a setting.`, remedy, place);
}

/** Refuses a library option, or a check's, that nothing would read. */
export function requireKnown(options: unknown, known: readonly string[]): void {
  for (const [name, value] of givenIn(options)) {
    requireExact(name, known);
    if (name !== "checks") continue;
    for (const [check, settings] of givenIn(value))
      for (const [key] of givenIn(settings)) requireExact(key, checkKeys, `Check ${quote(check)}`);
  }
}

function requireExact(name: string, known: readonly string[], place?: string): void {
  if (name === "config" && !known.includes(name)) {
    const remedy = "Give its settings as options.";
    throw new InputError("The library reads no config file.", remedy, place);
  }
  const exact = knownName(name, known, place);
  if (exact !== name)
    throw new InputError(`${quote(name)} is not a setting.`, `Write ${exact}.`, place);
}

function givenIn(settings: unknown): [string, unknown][] {
  if (typeof settings !== "object" || settings === null) return [];
  return Object.entries(settings).filter(([, value]) => value !== undefined);
}
