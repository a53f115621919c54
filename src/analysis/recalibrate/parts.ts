import type { Items } from "../../model/dataset.js";
import { itemDraw } from "../../model/item.js";
import type { FittedItems } from "../../model/map.js";
import { clustersOf } from "../../stats/clusters.js";
import { drawBinomial } from "../../stats/draw-binomial.js";
import { mix } from "../../stats/random.js";
import type { Observations } from "../measure/observations.js";

export const FOLDS = [0, 1, 2, 3, 4];
/** The part that no fit or choice ever sees. */
export const RESERVED = FOLDS.length;

type Draw = Pick<FittedItems, "share" | "seed">;

/** Observations, each in one fold or reserved. All of an item's repeats are in the same part. */
export interface Parted extends Observations {
  part: Uint8Array;
}

/** How many of the items that a row stands for are drawn for the fit. */
export function fittedCount(items: Items, item: number, { share, seed }: Draw): number {
  return drawBinomial(itemDraw(items, item, "fold", seed), items.count[item]!, share);
}

/** A row with a `count` is dealt out among the parts, as its items one by one would be. */
export function intoParts(observations: Observations, draw: Draw): Parted {
  const { group, clusters } = observations;
  const most = clusters.count.reduce((sum, count) => sum + (count === 1 ? 1 : RESERVED + 1), 0);
  const [unitOf, partOf] = [new Uint32Array(most), new Uint8Array(most)];
  const [count, weight] = [new Float64Array(most), new Float64Array(most)];
  const start = new Uint32Array(most + 1);
  let units = 0;
  const add = (unit: number, part: number, amount: number) => {
    if (amount <= 0) return;
    unitOf[units] = unit;
    partOf[units] = part;
    count[units] = amount;
    weight[units] = clusters.weight[unit]!;
    start[units + 1] = start[units++]! + clusters.start[unit + 1]! - clusters.start[unit]!;
  };
  for (let unit = 0; unit < clusters.length; unit++) {
    const item = observations.item[clusters.start[unit]!]!;
    let left = fittedCount(group.items, item, draw);
    add(unit, RESERVED, clusters.count[unit]! - left);
    for (let fold = 0; left > 0; fold++) {
      const uniform = itemDraw(group.items, item, "fold", mix(draw.seed, fold));
      const dealt = drawBinomial(uniform, left, 1 / (FOLDS.length - fold));
      add(unit, fold, dealt);
      left -= dealt;
    }
  }

  const length = start[units]!;
  const [item, row, part] = [
    new Uint32Array(length),
    new Uint32Array(length),
    new Uint8Array(length),
  ];
  for (let unit = 0; unit < units; unit++) {
    for (
      let at = start[unit]!, from = clusters.start[unitOf[unit]!]!;
      at < start[unit + 1]!;
      at++
    ) {
      item[at] = observations.item[from]!;
      row[at] = observations.row[from++]!;
      part[at] = partOf[unit]!;
    }
  }
  const dealt = clustersOf(
    start.subarray(0, units + 1),
    count.subarray(0, units),
    weight.subarray(0, units),
  );
  return { group, clusters: dealt, item, row, part };
}

/** The number of items in the folds, and the hash of each one's row. */
export function fittedIn({ group, clusters, item, part }: Parted) {
  const hashes = new Uint32Array(clusters.length);
  let [count, rows, previous] = [0, 0, -1];
  for (let unit = 0; unit < clusters.length; unit++) {
    const first = clusters.start[unit]!;
    if (part[first] === RESERVED) continue;
    count += clusters.count[unit]!;
    if (item[first] !== previous) hashes[rows++] = group.items.hash[(previous = item[first]!)]!;
  }
  return { count, hashes: hashes.subarray(0, rows) };
}
