import type { Codes } from "../table/table.js";

/**
 * The values at these positions. Rows in item order lie scattered in memory, and a loop that does
 * nothing else fetches them several times faster than one that also works on them.
 */
export function gather<Column extends Float64Array | Int32Array | Codes>(
  column: Column,
  positions: Uint32Array,
): Column {
  const picked = new (column.constructor as new (length: number) => Column)(positions.length);
  for (let at = 0; at < positions.length; at++) picked[at] = column[positions[at]!]!;
  return picked;
}

/** The same, for a column with `width` values to a row. */
export function gatherRows(
  column: Float64Array,
  positions: Uint32Array,
  width: number,
): Float64Array {
  const picked = new Float64Array(positions.length * width);
  for (let at = 0; at < positions.length; at++) {
    for (let index = 0; index < width; index++)
      picked[at * width + index] = column[positions[at]! * width + index]!;
  }
  return picked;
}
