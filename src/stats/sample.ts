import { MeanSums } from "./mean.js";

/** One value for each independent unit. A unit with weight 0 or value NaN takes no part. */
export interface Sample {
  /** How many identical units the entry stands for. */
  count: Float64Array;
  weight: Float64Array;
  value: Float64Array;
  /** The largest weight that a unit could have had, even if none here has it. */
  heaviest: number;
}

export function takesPart({ weight, value }: Sample, unit: number): boolean {
  return weight[unit]! > 0 && !Number.isNaN(value[unit]);
}

export function sumsOf(sample: Sample): MeanSums {
  const { count, weight, value } = sample;
  const sums = new MeanSums();
  for (let unit = 0; unit < value.length; unit++) {
    if (takesPart(sample, unit)) sums.add(count[unit]!, weight[unit]!, value[unit]!, 1);
  }
  sums.heaviest = Math.max(sums.heaviest, sample.heaviest);
  return sums;
}

/** The entries at these rising positions. The array itself where that is all of them. */
export function gather<Values extends Float64Array | Int32Array | Uint32Array | Int8Array>(
  values: Values,
  positions: Uint32Array,
): Values {
  if (positions.length === values.length) return values;
  const picked = values.slice(0, positions.length) as Values;
  for (let at = 0; at < positions.length; at++) picked[at] = values[positions[at]!]!;
  return picked;
}

export function subsample({ count, weight, value, heaviest }: Sample, units: Uint32Array): Sample {
  const pick = (values: Float64Array) => gather(values, units);
  return { count: pick(count), weight: pick(weight), value: pick(value), heaviest };
}

/** Two samples of the same units, each kept to the units that have a value in both. */
export interface PairedSamples {
  first: Sample;
  second: Sample;
  /** Second minus first. */
  difference: Sample;
}

/** The first sample's weights hold for both. */
export function pairSamples(first: Sample, second: Sample): PairedSamples {
  const value = new Float64Array(first.value.length);
  const weight = new Float64Array(value.length);
  for (let unit = 0; unit < value.length; unit++) {
    value[unit] = second.value[unit]! - first.value[unit]!;
    if (!Number.isNaN(value[unit])) weight[unit] = first.weight[unit]!;
  }
  const weighted = (values: Float64Array): Sample => ({ ...first, weight, value: values });
  return {
    first: weighted(first.value),
    second: weighted(second.value),
    difference: weighted(value),
  };
}

/** The positions below `length` that pass a test. */
export function positionsWhere(length: number, test: (position: number) => boolean): Uint32Array {
  const positions = new Uint32Array(length);
  let found = 0;
  for (let position = 0; position < length; position++) {
    if (test(position)) positions[found++] = position;
  }
  return positions.subarray(0, found);
}
