/**
 * The decimal that a narrow float was made from. Stored in 32 bits, 0.3 is 0.30000001192…, which
 * would fall in the next bin.
 */
function widenFloat(value: number): number {
  const decimal = Math.round(value * 1e6) / 1e6;
  return Math.fround(decimal) === value ? decimal : value;
}

/** A 64-bit integer as a number, unless that would change it. */
function narrowInteger(value: bigint): number | bigint {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : value;
}

/** A stored value with the numbers that its writer meant, at any depth. */
export function plainNumbers(value: unknown): unknown {
  if (typeof value === "number") return widenFloat(value);
  if (typeof value === "bigint") return narrowInteger(value);
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return Array.from(value as ArrayLike<unknown>, plainNumbers);
  }
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, plainNumbers(part)]));
}
