import { parseJsonCell } from "./json-text.js";

/** Reads one column or dotted path from a value. Undefined where there is nothing. */
export type Getter = (value: unknown) => unknown;

/**
 * Follows `a.b.0` or `a.b[0]` through objects, arrays and JSON text. A key may itself hold dots,
 * as `gpt-4.1` does; the longest key that leads to a value wins.
 */
export function getterOf(path: string): Getter {
  const splits = splitsOf(path).map(([key, rest]) => ({
    key,
    rest,
    get: undefined as Getter | undefined,
  }));
  return (given) => {
    const value = typeof given === "string" ? parseJsonCell(given) : given;
    if (typeof value !== "object" || value === null) return undefined;
    const whole = own(value, path);
    if (whole !== undefined) return whole;
    for (const split of splits) {
      const inner = own(value, split.key);
      const found = inner === undefined ? undefined : (split.get ??= getterOf(split.rest))(inner);
      if (found !== undefined) return found;
    }
    return undefined;
  };
}

/** Every way to cut a path into a first key and the rest, longest key first. */
export function splitsOf(path: string): [key: string, rest: string][] {
  return Array.from(path.matchAll(/\.|\[(\d+)\]/g), (cut): [string, string] => [
    path.slice(0, cut.index),
    (cut[1] ?? "") + path.slice(cut.index + cut[0].length),
  ]).reverse();
}

/** A class's getters count, as a row may be an instance; what every object inherits does not. */
function own(value: object, key: string): unknown {
  if (value instanceof Map) return value.get(key);
  if (key in Object.prototype && !Object.hasOwn(value, key)) return undefined;
  return (value as Record<string, unknown>)[key];
}

/** The cells that a getter finds in each value, or undefined if it finds none. */
export function pluck(values: ArrayLike<unknown>, get: Getter): unknown[] | undefined {
  const cells = new Array<unknown>(values.length);
  let found = false;
  for (let row = 0; row < values.length; row++) {
    const cell = get(values[row]);
    cells[row] = cell;
    found ||= cell !== undefined;
  }
  return found ? cells : undefined;
}
