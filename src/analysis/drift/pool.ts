import { orderByKey } from "../../stats/order.js";
import { type Sample, takesPart } from "../../stats/sample.js";

/** For each unit of a sample, its item and its window. */
export interface Keys {
  id: Uint32Array;
  window: Uint32Array;
}

/** Units from several samples, with those of one item and window made one. In window order. */
export interface Layout extends Keys {
  /** For each unit of each sample in turn, the unit that it joins. */
  unitOf: Uint32Array;
  /** For each unit, its item numbered from 0. */
  item: Uint32Array;
  items: number;
}

export function layoutOf(parts: readonly Keys[]): Layout {
  const [ids, windows] = [
    joined(parts.map(({ id }) => id)),
    joined(parts.map(({ window }) => window)),
  ];
  const byItem = orderByKey(ids);
  const numbers = new Uint32Array(ids.length);
  let items = 0;
  for (let at = 0; at < byItem.length; at++) {
    if (at === 0 || ids[byItem[at]!] !== ids[byItem[at - 1]!]) items++;
    numbers[byItem[at]!] = items - 1;
  }
  const [id, window, item, unitOf] = [0, 0, 0, 0].map(() => new Uint32Array(ids.length));
  let length = 0;
  for (const at of orderByKey(windows, byItem)) {
    if (length === 0 || id![length - 1] !== ids[at] || window![length - 1] !== windows[at])
      length++;
    id![length - 1] = ids[at]!;
    window![length - 1] = windows[at]!;
    item![length - 1] = numbers[at]!;
    unitOf![at] = length - 1;
  }
  const used = (column: Uint32Array) => column.subarray(0, length);
  return { id: used(id!), window: used(window!), item: used(item!), unitOf: unitOf!, items };
}

function joined(parts: readonly Uint32Array[]): Uint32Array {
  const all = new Uint32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

/**
 * One sample from several, so that an item's answers to many checks count as one item.
 *
 * @param parts In the layout's order. A length alone stands for a part with no sample.
 */
export function pool({ id, unitOf }: Layout, parts: readonly (Sample | number)[]): Sample {
  const [count, weight, value] = [0, 0, 0].map(() => new Float64Array(id.length));
  let [offset, heaviest] = [0, 0];
  for (const part of parts) {
    if (typeof part === "number") {
      offset += part;
      continue;
    }
    for (let at = 0; at < part.value.length; at++) {
      if (!takesPart(part, at)) continue;
      const unit = unitOf[offset + at]!;
      const mass = part.count[at]! * part.weight[at]!;
      count![unit] = Math.max(count![unit]!, part.count[at]!);
      weight![unit]! += mass;
      value![unit]! += mass * part.value[at]!;
    }
    offset += part.value.length;
    heaviest = Math.max(heaviest, part.heaviest);
  }
  for (let unit = 0; unit < id.length; unit++) {
    value![unit]! /= weight![unit]!;
    weight![unit]! /= count![unit] || 1;
    heaviest = Math.max(heaviest, weight![unit]!);
  }
  return { count: count!, weight: weight!, value: value!, heaviest };
}

/**
 * Values as distances from their check's own mean, halved and centred on one half. A change in the
 * mix of easy and hard checks then moves nothing.
 */
export function centred(sample: Sample, mean: number): Sample {
  return { ...sample, value: sample.value.map((value) => (1 + value - mean) / 2) };
}
