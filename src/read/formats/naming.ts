import { objectOf, textOf } from "./json.js";

const ID_KEYS = ["item", "item_id", "itemId", "custom_id", "id"];

/** The user's own name for an item, from the first of these objects that has one. */
export function ownId(...holders: unknown[]): string | undefined {
  for (const holder of holders.map(objectOf)) {
    const key = ID_KEYS.find((name) => textOf(holder[name]) !== undefined);
    if (key !== undefined) return textOf(holder[key]);
  }
  return undefined;
}

/** Names made distinct: one that several entries share gains each entry's suffix. */
export function distinctNames(names: string[], suffixOf: (index: number) => string): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name, index) => (counts.get(name)! > 1 ? name + suffixOf(index) : name));
}

/** Entries by their `check`, for what only a check's rows together can tell. */
export function byCheck<Entry extends { check?: unknown }>(entries: Entry[]): Entry[][] {
  const checks = new Map<unknown, Entry[]>();
  for (const entry of entries) {
    const known = checks.get(entry.check);
    if (known) known.push(entry);
    else checks.set(entry.check, [entry]);
  }
  return [...checks.values()];
}

/** Jev is one grader under all its providers' spellings, so that its versions can be compared. */
export function jevOr(
  model: string | undefined,
  otherwise: string | undefined,
): string | undefined {
  return /(^|[:/~])jev\b/i.test(model ?? "") ? "jev" : otherwise;
}
