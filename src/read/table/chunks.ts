import type { Codes } from "./table.js";

/** A column that grows by whole batches, some of which may lack it. */
export class Chunks<Chunk extends Codes | Float64Array> {
  private parts: { start: number; chunk: Chunk }[] = [];

  add(start: number, chunk: Chunk): void {
    this.parts.push({ start, chunk });
  }

  /** The whole column, or null if no batch had it. The chunks are let go. */
  join(length: number, make: (length: number) => Chunk): Chunk | null {
    const { parts } = this;
    this.parts = [];
    if (parts.length === 0) return null;
    if (parts.length === 1 && parts[0]!.chunk.length === length) return parts[0]!.chunk;
    const whole = make(length);
    for (const { start, chunk } of parts) whole.set(chunk, start);
    return whole;
  }
}

/** The narrowest array that holds codes below `size`. */
export function codesFor(size: number, length: number): Codes {
  if (size <= 2 ** 8) return new Uint8Array(length);
  return size <= 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);
}

export function missingNumbers(length: number): Float64Array {
  return new Float64Array(length).fill(Number.NaN);
}
