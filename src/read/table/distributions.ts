import { readDistributions, type Shape } from "../fields/distribution.js";
import type { View } from "../fields/view.js";
import { Chunks, codesFor } from "./chunks.js";
import type { Codes, Distributions } from "./table.js";

/** Rows' probabilities, end to end: checks differ in how many they have. */
export class DistributionColumn {
  private readonly shapes: Shape[] = [{ names: [], from: "list" }];
  private readonly codes = new Map<string, number>();
  private readonly shape = new Chunks<Codes>();
  private readonly start = new Chunks<Uint32Array>();
  private readonly values = new Chunks<Float64Array>();
  private size = 0;

  /** Gives each row's shape. */
  add(first: number, view: View): Codes {
    const shapes = new Uint32Array(view.length);
    const starts = new Uint32Array(view.length);
    let pool = new Float64Array(0);
    let used = 0;
    let last: Shape | undefined;
    let code = 0;
    readDistributions(view, (row, shape, values) => {
      if (shape !== last) code = this.codeOf((last = shape));
      if (used + values.length > pool.length) {
        const larger = new Float64Array(2 * used + values.length * Math.min(view.length, 256));
        larger.set(pool);
        pool = larger;
      }
      shapes[row] = code;
      starts[row] = this.size + used;
      for (let at = 0; at < values.length; at++) pool[used++] = values[at]!;
    });
    this.shape.add(first, shapes);
    this.start.add(first, starts);
    this.values.add(this.size, pool.slice(0, used));
    this.size += used;
    return shapes;
  }

  finish(length: number): Distributions | null {
    if (this.size === 0) return null;
    return {
      shapes: this.shapes,
      shape: this.shape.join(length, (size) => codesFor(this.shapes.length, size))!,
      start: this.start.join(length, (size) => new Uint32Array(size))!,
      values: this.values.join(this.size, (size) => new Float64Array(size))!,
    };
  }

  private codeOf(shape: Shape): number {
    const key = JSON.stringify(shape);
    if (!this.codes.has(key)) this.codes.set(key, this.shapes.push(shape) - 1);
    return this.codes.get(key)!;
  }
}
