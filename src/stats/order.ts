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
  const { length } = positions;
  if (length < SMALL) return positions.sort((a, b) => keys[a]! - keys[b]!);
  // Keys travel with their positions, so that each pass reads memory in order.
  let from: Keyed = { positions, keys: new Uint32Array(length) };
  let to: Keyed = { positions: new Uint32Array(length), keys: new Uint32Array(length) };
  for (let at = 0; at < length; at++) from.keys[at] = keys[positions[at]!]!;
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    if (sortByDigit(from, to, shift)) [from, to] = [to, from];
  }
  return from.positions;
}

interface Keyed {
  positions: Uint32Array;
  keys: Uint32Array;
}

/** One counting sort. False, with nothing written, where all keys share the digit. */
function sortByDigit({ keys, positions }: Keyed, to: Keyed, shift: number): boolean {
  const { keys: sortedKeys, positions: sortedPositions } = to;
  const starts = new Int32Array(DIGITS + 1);
  for (let at = 0; at < keys.length; at++) starts[((keys[at]! >>> shift) & (DIGITS - 1)) + 1]!++;
  if (starts.includes(keys.length)) return false;
  for (let digit = 1; digit < DIGITS; digit++) starts[digit]! += starts[digit - 1]!;
  for (let at = 0; at < keys.length; at++) {
    const target = starts[(keys[at]! >>> shift) & (DIGITS - 1)]!++;
    sortedKeys[target] = keys[at]!;
    sortedPositions[target] = positions[at]!;
  }
  return true;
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
  // The high half settles nearly everything; the low half is sorted only where it is out of order.
  const order = orderByKey(high);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    let rising = true;
    for (; to < order.length && high[order[to]!] === high[order[from]!]; to++) {
      rising &&= low[order[to]!]! >= low[order[to - 1]!]!;
    }
    if (!rising) order.set(orderByKey(low, order.subarray(from, to)), from);
  }
  return order;
}

/** The `most` positions of lowest rank, in rising order of it, ties keeping their order. */
export function lowestRanked(
  positions: ArrayLike<number>,
  rank: (position: number) => number,
  most: number,
): number[] {
  const ranks = new Float64Array(positions.length);
  for (let at = 0; at < ranks.length; at++) ranks[at] = rank(positions[at]!);
  return Array.from(orderByValue(ranks).subarray(0, most), (at) => positions[at]!);
}
