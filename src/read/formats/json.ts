import type { JsonObject } from "./format.js";

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is an object, and otherwise an empty one, so that lookups can be chained. */
export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** The objects in a list; none if the value is no list. */
export function objectsOf(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** A name or an id as text. Undefined if it is empty, or neither text nor a number. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function isMissing(value: unknown): value is null | undefined | "" {
  return value === undefined || value === null || value === "";
}

/** A number under a key that ends like a version's, such as `wrong_model`, arrives as text. */
export function restoreNumber(value: unknown): unknown {
  return typeof value === "string" && /^\d+(\.\d+)?(e[+-]?\d+)?$/i.test(value)
    ? Number(value)
    : value;
}
