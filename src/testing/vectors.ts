import { readFileSync } from "node:fs";
import { expect } from "vitest";

/** Synthetic inputs, with the answers that reference libraries gave. */
export interface Vector {
  input: Record<string, never>;
  expected: Record<string, { value: never; tolerance: number }>;
}

export function loadVector(name: string): Vector {
  return JSON.parse(
    readFileSync(new URL(`vectors/${name}.json`, import.meta.url), "utf8"),
  ) as Vector;
}

/** Asserts that numbers, or arrays or objects of them, agree within an absolute tolerance. */
export function expectClose(
  actual: unknown,
  expected: unknown,
  tolerance: number,
  path = "",
): void {
  if (typeof expected === "number") {
    const close = typeof actual === "number" && Math.abs(actual - expected) <= tolerance;
    expect(close, `${path}: got ${String(actual)}, expected ${expected} ± ${tolerance}`).toBe(true);
  } else if (typeof expected === "object" && expected !== null) {
    if (Array.isArray(expected)) expect(actual, path).toHaveLength(expected.length);
    for (const [key, part] of Object.entries(expected)) {
      expectClose((actual as Record<string, unknown>)[key], part, tolerance, `${path}.${key}`);
    }
  } else {
    expect(actual, path).toBe(expected);
  }
}
