const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const SMALL = 256;

/** 0, 1, 2 and so on. */
export function sequence(length: number): Uint32Array {
  const positions = new Uint32Array(length);
  for (let index = 0; index < length; index++) positions[index] = index;
  return positions;
}

/**
 * Positions in rising order of key, ties keeping their order. A radix sort: its cost is linear,
 * and on a million rows a tenth of a comparison sort's. `positions` may be overwritten.
 */
export function orderByKey(keys: Uint32Array, positions = sequence(keys.length)): Uint32Array {
  if (positions.length < SMALL) return positions.sort((a, b) => keys[a]! - keys[b]!);
  let from = positions;
  let to: Uint32Array = new Uint32Array(from.length);
  const starts = new Uint32Array(DIGITS + 1);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    starts.fill(0);
    for (let at = 0; at < from.length; at++) {
      starts[((keys[from[at]!]! >>> shift) & (DIGITS - 1)) + 1]!++;
    }
    if (starts.includes(from.length)) continue;
    for (let digit = 1; digit < DIGITS; digit++) starts[digit]! += starts[digit - 1]!;
    for (let at = 0; at < from.length; at++) {
      const position = from[at]!;
      to[starts[(keys[position]! >>> shift) & (DIGITS - 1)]!++] = position;
    }
    [from, to] = [to, from];
  }
  return from;
}

/** Positions in rising order of value, ties keeping their order. No value may be NaN. */
export function orderByValue(values: Float64Array): Uint32Array {
  const low = new Uint32Array(values.length);
  const high = new Uint32Array(values.length);
  const bits = new DataView(new ArrayBuffer(8));
  for (let index = 0; index < values.length; index++) {
    // Adding 0 turns -0 into 0. Flipping the bits so makes unsigned order the numeric order.
    bits.setFloat64(0, values[index]! + 0);
    const negative = bits.getInt32(0) >> 31;
    high[index] = bits.getInt32(0) ^ (negative | 0x80000000);
    low[index] = bits.getInt32(4) ^ negative;
  }
  return orderByKey(high, orderByKey(low));
}
