import type { Estimate } from "../stats/estimate.js";
import type { Cell, Text } from "./document.js";
import { type Format, NO_VALUE, rangeOf } from "./format.js";

/** A figure over its interval. */
export function estimateCell(estimate: Estimate | undefined, format: Format): Cell {
  if (!estimate || estimate.value === null) return NO_VALUE;
  return { text: format(estimate.value), detail: rangeOf(estimate, format) };
}

/** The `id` of the section about the result at this place in an overview. */
export function sectionId(index: number): string {
  return `check-${index + 1}`;
}

/** A name in an overview. The first `sections` of them lead to their own. */
export function sectionLink(name: string, index: number, sections: number): Text {
  return index < sections ? { link: name, to: sectionId(index) } : name;
}
