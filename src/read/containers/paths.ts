import { parseJsonCell } from "./json-text.js";

/** Reads one column or dotted path from a value. Undefined where there is nothing. */
export type Getter = (value: unknown) => unknown;

/**
 * Follows `a.b.0` or `a.b[0]` through objects, arrays and JSON text. A key may itself hold dots,
 * as `gpt-4.1` does; the longest key that leads to a value wins.
 */
export function getterOf(path: string): Getter {
  const whole = keyGetter(path);
  const splits = splitsOf(path).map(([key, rest]) => ({ first: keyGetter(key), rest }));
  // Made on first use, as a path with n dots can be cut in 2^n ways.
  const inners: Getter[] = [];
  return (value) => {
    let found = whole(value);
    for (let at = 0; found === undefined && at < splits.length; at++) {
      const inner = splits[at]!.first(value);
      if (inner === undefined) continue;
      found = (inners[at] ??= getterOf(splits[at]!.rest))(parseJsonCell(inner));
    }
    return found;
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
function keyGetter(key: string): Getter {
  const inherited = key in Object.prototype;
  return (value) =>
    typeof value !== "object" || value === null || (inherited && !Object.hasOwn(value, key))
      ? undefined
      : (value as Record<string, unknown>)[key];
}

/** The cells that a getter finds in each value, or undefined if it finds none. */
export function pluck(values: ArrayLike<unknown>, get: Getter): unknown[] | undefined {
  const cells: unknown[] = [];
  let found = false;
  for (let row = 0; row < values.length; row++) {
    const cell = get(values[row]);
    cells.push(cell);
    found ||= cell !== undefined;
  }
  return found ? cells : undefined;
}
