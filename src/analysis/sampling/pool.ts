import { type Group, type Items, isLabelled } from "../../model/dataset.js";
import { type Spread, twoSampleTest } from "../../stats/two-sample.js";
import type { ScoreOrder } from "../../stats/tally.js";
import { chosenScores, orderScores } from "./score-order.js";

/** A group's items along the score axis, one run each. */
export interface Pool extends ScoreOrder {
  items: Items;
}

/** How many items a row counts for in a sum; 0 leaves it out. */
export type Amount = (item: number) => number;

export function poolOf(group: Group, seed: number): Pool {
  return { items: group.items, ...orderScores(chosenScores(group, seed)) };
}

export function labelledIn(items: Items): Amount {
  return (item) => (isLabelled(items, item) ? items.count[item]! : 0);
}

/** The labelled items that have a `sample_rate`. */
export function ratedIn(items: Items): Amount {
  return (item) =>
    isLabelled(items, item) && items.sampleRate![item]! > 0 ? items.count[item]! : 0;
}

export function unlabelledIn(items: Items): Amount {
  return (item) => (isLabelled(items, item) ? 0 : items.count[item]!);
}

export function total(items: Items, amount: Amount): number {
  let sum = 0;
  for (let item = 0; item < items.length; item++) sum += amount(item);
  return sum;
}

/** Some of the items, each standing for `weight` items. */
export interface Part {
  amount: Amount;
  weight?: Amount;
}

/** The chance that the scores of two random draws from one traffic would differ as much as these. */
export function likeness(pool: Pool, first: Part, second: Part): number {
  return twoSampleTest(spreadOf(pool, first), spreadOf(pool, second));
}

function spreadOf({ score, cellOf }: Pool, { amount, weight }: Part): Spread {
  const masses = new Float64Array(score.length);
  let [mass, squares] = [0, 0];
  for (let item = 0; item < cellOf.length; item++) {
    const count = cellOf[item]! < 0 ? 0 : amount(item);
    if (count === 0) continue;
    const each = weight?.(item) ?? 1;
    masses[cellOf[item]!]! += count * each;
    mass += count * each;
    squares += count * each * each;
  }
  return { shares: masses.map((sum) => sum / mass), size: (mass * mass) / squares };
}

/** Scores as a phrase: `from 0.3 to 0.7`, or `of 1`. */
export function scoreRange({ score }: Pool, from: number, to: number): string {
  const [low, high] = [score[from]!, score[to - 1]!].map((end) => Number(end.toPrecision(4)));
  return low === high ? `of ${low}` : `from ${low} to ${high}`;
}
