/**
 * Observations grouped into independent units. The observations of one unit share its weight, and
 * every interval treats the unit, never the observation, as what was sampled.
 */
export interface Clusters {
  length: number;
  /** Unit `i` has the observations from `start[i]` up to `start[i + 1]`: at least one. */
  start: Uint32Array;
  /** How many identical, independent units the entry stands for. */
  count: Float64Array;
  /** The sampling weight of each of them. */
  weight: Float64Array;
  /** For each observation: count times weight, split among the unit's observations. */
  mass: Float64Array;
  totalMass: number;
  /** The number of units. */
  size: number;
  /** How many equally weighted units would be as precise (Kish). */
  effectiveSize: number;
  heaviest: number;
}

export function clustersOf(
  start: Uint32Array,
  count: Float64Array,
  weight: Float64Array,
): Clusters {
  const { length } = count;
  const mass = new Float64Array(start[length]!);
  let [totalMass, size, squares, heaviest] = [0, 0, 0, 0];
  for (let unit = 0; unit < length; unit++) {
    const unitMass = count[unit]! * weight[unit]!;
    const end = start[unit + 1]!;
    for (let at = start[unit]!; at < end; at++) mass[at] = unitMass / (end - start[unit]!);
    totalMass += unitMass;
    size += count[unit]!;
    squares += unitMass * weight[unit]!;
    if (weight[unit]! > heaviest) heaviest = weight[unit]!;
  }
  const effectiveSize = length === 0 ? 0 : (totalMass / squares) * totalMass;
  return { length, start, count, weight, mass, totalMass, size, effectiveSize, heaviest };
}

/** The weighted mean of one value per observation. */
export function weightedMean({ mass, totalMass }: Clusters, values: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < mass.length; at++) sum += mass[at]! * values[at]!;
  return sum / totalMass;
}

/** The sum over units of their mean value, whatever their weights: for shares, a count of units. */
export function unweightedTotal({ start, count }: Clusters, values: Float64Array): number {
  let sum = 0;
  for (let unit = 0; unit < count.length; unit++) {
    const each = count[unit]! / (start[unit + 1]! - start[unit]!);
    for (let at = start[unit]!; at < start[unit + 1]!; at++) sum += each * values[at]!;
  }
  return sum;
}

/**
 * The variance of a statistic that moves like the weighted mean of `influence`, which has one
 * value per observation and a mean of 0.
 */
export function clusteredVariance(clusters: Clusters, influence: ArrayLike<number>): number {
  const { start, count, weight } = clusters;
  let sum = 0;
  for (let unit = 0; unit < clusters.length; unit++) {
    let total = 0;
    for (let at = start[unit]!; at < start[unit + 1]!; at++) total += influence[at]!;
    const part = (weight[unit]! * total) / (start[unit + 1]! - start[unit]!);
    sum += count[unit]! * part * part;
  }
  return sum / clusters.totalMass ** 2;
}

/** One value per observation. */
export function perObservation({ mass }: Clusters, valueAt: (at: number) => number): Float64Array {
  const values = new Float64Array(mass.length);
  for (let at = 0; at < values.length; at++) values[at] = valueAt(at);
  return values;
}

/** 1 minus each share. */
export function complement(shares: Float64Array): Float64Array {
  const rest = new Float64Array(shares.length);
  for (let at = 0; at < rest.length; at++) rest[at] = 1 - shares[at]!;
  return rest;
}
