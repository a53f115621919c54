import { mix, unitInterval } from "../stats/random.js";
import type { Group, Items } from "./dataset.js";

// Each purpose has its own salt, so that an item's draws are independent of one another.
const SALTS = { run: 1, tie: 2, thinning: 3, fold: 4, audit: 5 } as const;

/** A number from 0 up to 1, fixed by the item, the seed and what it is for. */
export function itemDraw(
  items: Items,
  item: number,
  purpose: keyof typeof SALTS,
  seed: number,
): number {
  return unitInterval(mix(items.hash[item]!, mix(SALTS[purpose], seed)));
}

/** The one answer that stands for an item, as production sees one. It may be a failure. */
export function chosenRun(items: Items, item: number, seed: number): number {
  const first = items.answerStart[item]!;
  const runs = items.answerStart[item + 1]! - first;
  return runs === 1 ? first : first + Math.floor(itemDraw(items, item, "run", seed) * runs);
}

const SHARE_NOISE = 1e-9;

/** Whether raters split evenly, given the share on one side. */
export function isTie(share: number): boolean {
  return Math.abs(share - 0.5) < SHARE_NOISE;
}

/** Whether a majority of raters is on the side that has `share` of them. A coin settles a tie. */
export function majority(items: Items, item: number, share: number, seed: number): boolean {
  return isTie(share) ? itemDraw(items, item, "tie", seed) < 0.5 : share > 0.5;
}

/**
 * The share of an item's raters who gave this class. NaN if no label of the item names a class.
 *
 * @param given Each label's class, or -1; by default on the group's own scale.
 */
export function classShare(
  { items, labels }: Group,
  item: number,
  wanted: number,
  given: ArrayLike<number> = labels.class,
): number {
  let matching = 0;
  let naming = 0;
  for (let row = items.labelStart[item]!; row < items.labelStart[item + 1]!; row++) {
    if (given[row] === wanted) matching += labels.share[row]!;
    if (given[row]! >= 0) naming += labels.share[row]!;
  }
  return matching / naming;
}

/** The class that most of an item's raters gave (the lowest on a tie), or -1 if they named none. */
function commonestClass(group: Group, item: number): number {
  const { items, labels } = group;
  let best = -1;
  let bestShare = 0;
  for (let row = items.labelStart[item]!; row < items.labelStart[item + 1]!; row++) {
    const given = labels.class[row]!;
    const share = given < 0 ? 0 : classShare(group, item, given);
    if (share > bestShare || (share === bestShare && given < best))
      [best, bestShare] = [given, share];
  }
  return best;
}

/** An item's label in words, for a list that a person reads. */
export function labelText(group: Group, item: number): string {
  const passShare = group.items.passShare[item]!;
  if (isTie(passShare)) return "split";
  return group.scale.classes[commonestClass(group, item)] ?? (passShare > 0.5 ? "pass" : "fail");
}
