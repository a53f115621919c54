import { type Interval, interval, Z95 } from "./estimate.js";
import { type Sample, takesPart } from "./sample.js";

interface Cell {
  count: number;
  mass: number;
  total: number;
}

const VALUE_STEPS = 32;
const WEIGHT_STEPS = 8;
const HALVINGS = 36;

/**
 * The score interval for the weighted mean of paired differences, each from -1 to 1.
 *
 * A candidate mean is tested with the variance of the likeliest distribution that has that mean,
 * which may put mass on the worst difference at the heaviest weight, though none was seen. For
 * unweighted differences of -1, 0 and 1 this is exactly Tango's (1998) interval.
 */
export class PairedScore {
  readonly mean: number;
  readonly #cells: Cell[];
  readonly #mass: number;
  readonly #heaviest: number;

  /** At least one unit must take part. */
  constructor(differences: Sample) {
    this.#cells = cellsOf(differences);
    this.#mass = this.#cells.reduce((sum, { mass }) => sum + mass, 0);
    this.mean = this.#cells.reduce((sum, { total }) => sum + total, 0) / this.#mass;
    this.#heaviest = differences.heaviest;
  }

  /** @param cautious Corrects for continuity, without which each end errs a little too often. */
  interval(z = Z95, cautious = false): Interval {
    const slack = cautious ? this.#heaviest / 2 : 0;
    return interval(this.mean, this.#end(-1, z, slack), this.#end(1, z, slack), -1, 1);
  }

  #end(side: 1 | -1, z: number, slack: number): number {
    let [kept, rejected] = [this.mean, side as number];
    for (let step = 0; step < HALVINGS; step++) {
      const middle = (kept + rejected) / 2;
      if (this.#rejects(middle, side, z, slack)) rejected = middle;
      else kept = middle;
    }
    return rejected;
  }

  // The likeliest distribution divides each unit's mass by 1 + tilt × its distance from the
  // candidate, and its variance is excess / tilt. So a large enough tilt means a large enough z.
  #rejects(candidate: number, side: 1 | -1, z: number, slack: number): boolean {
    const excess = side * (candidate - this.mean) * this.#mass;
    if (excess <= slack) return false;
    const tilt = (z * z * excess) / (excess - slack) ** 2;
    if (tilt * this.#heaviest * (1 - side * candidate) >= 1) return false;
    let balance = 0;
    for (const { count, mass, total } of this.#cells) {
      const distance = side * (candidate * mass - total);
      balance += distance / (1 + (tilt * distance) / count);
    }
    return balance >= 0;
  }
}

/** Units of nearly the same weight and value are merged, so the search costs the same at any size. */
function cellsOf(sample: Sample): Cell[] {
  const { count, weight, value } = sample;
  const cells = new Map<number, Cell>();
  let [lastWeight, weightKey] = [0, 0];
  for (let unit = 0; unit < value.length; unit++) {
    if (!takesPart(sample, unit)) continue;
    if (weight[unit] !== lastWeight) {
      lastWeight = weight[unit]!;
      weightKey = Math.round(Math.log2(lastWeight) * WEIGHT_STEPS) * (2 * VALUE_STEPS + 1);
    }
    const difference = value[unit]!;
    const step = Math.sign(difference) * Math.round(Math.sqrt(Math.abs(difference)) * VALUE_STEPS);
    const key = (weightKey + step) | 0;
    let cell = cells.get(key);
    if (!cell) cells.set(key, (cell = { count: 0, mass: 0, total: 0 }));
    cell.count += count[unit]!;
    cell.mass += count[unit]! * lastWeight;
    cell.total += count[unit]! * lastWeight * difference;
  }
  return [...cells.values()];
}
