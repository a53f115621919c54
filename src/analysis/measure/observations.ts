import { type Group, isFailure } from "../../model/dataset.js";
import { type Clusters, clustersOf } from "../../stats/clusters.js";

/** A group's usable answers on chosen items, clustered by item so that repeats count once. */
export interface Observations {
  group: Group;
  clusters: Clusters;
  /** For each observation, its row of the item table and of the answers. */
  item: Uint32Array;
  row: Uint32Array;
}

/**
 * The answers that did not fail, on the items with a weight above 0.
 *
 * @param weight For each row of the item table, as `labelWeights` gives; null takes every item.
 */
export function observe(group: Group, weight: Float64Array | null): Observations {
  const { items, answers } = group;
  const start = new Uint32Array(items.length + 1);
  const counts = new Float64Array(items.length);
  const weights = new Float64Array(items.length);
  const item = new Uint32Array(answers.length);
  const row = new Uint32Array(answers.length);
  let units = 0;
  let length = 0;
  for (let index = 0; index < items.length; index++) {
    const itemWeight = weight ? weight[index]! : 1;
    if (!(itemWeight > 0 && items.count[index]! > 0)) continue;
    for (let at = items.answerStart[index]!; at < items.answerStart[index + 1]!; at++) {
      if (isFailure(answers, at)) continue;
      item[length] = index;
      row[length++] = at;
    }
    if (length === start[units]) continue;
    counts[units] = items.count[index]!;
    weights[units] = itemWeight;
    start[++units] = length;
  }
  return {
    group,
    clusters: clustersOf(
      start.subarray(0, units + 1),
      counts.subarray(0, units),
      weights.subarray(0, units),
    ),
    item: item.subarray(0, length),
    row: row.subarray(0, length),
  };
}

/** One value per observation, from its item and its answer's row. */
export function valuesOf(
  { item, row }: Observations,
  valueOf: (item: number, row: number) => number,
): Float64Array {
  const values = new Float64Array(row.length);
  for (let at = 0; at < row.length; at++) values[at] = valueOf(item[at]!, row[at]!);
  return values;
}

/** A column of the answers, one value per observation. It may be the column itself: do not change it. */
export function answerColumn({ row }: Observations, column: Float64Array): Float64Array {
  if (row.length === column.length) return column;
  const values = new Float64Array(row.length);
  for (let at = 0; at < row.length; at++) values[at] = column[row[at]!]!;
  return values;
}

/** For each observation, the share of raters who pass its item. */
export function passShares({ group, item }: Observations): Float64Array {
  const values = new Float64Array(item.length);
  for (let at = 0; at < item.length; at++) values[at] = group.items.passShare[item[at]!]!;
  return values;
}
