import type { Report } from "../analysis/report/types.js";

/** A report's findings without the names of items, and to ten decimals, as sums differ in order. */
export function findings({ groups }: Report): unknown {
  return JSON.parse(
    JSON.stringify(groups, (key, value: unknown) => {
      if (key === "items" && Array.isArray(value)) return undefined;
      return typeof value === "number" ? Number(value.toFixed(10)) : value;
    }),
  );
}
