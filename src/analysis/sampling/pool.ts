import { type Group, type Items, isLabelled } from "../../model/dataset.js";
import { chosenRun } from "../../model/item.js";
import { kuiperTest } from "../../stats/kuiper.js";
import { orderScores, type ScoreOrder, sumByScore } from "./score-order.js";

/** A group's items along the score axis, one run each. */
export interface Pool extends ScoreOrder {
  items: Items;
}

/** How many items a row counts for in a sum; 0 leaves it out. */
export type Amount = (item: number) => number;

export function poolOf({ items, answers }: Group, seed: number): Pool {
  const scores = new Float64Array(items.length);
  for (let item = 0; item < items.length; item++) {
    scores[item] = answers.score[chosenRun(items, item, seed)]!;
  }
  return { items, ...orderScores(scores) };
}

export function labelledIn(items: Items): Amount {
  return (item) => (isLabelled(items, item) ? items.count[item]! : 0);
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
  const [a, b] = [first, second].map(({ amount, weight = () => 1 }) => {
    const mass: Amount = (item) => amount(item) && amount(item) * weight(item);
    const squares = total(pool.items, (item) => mass(item) && mass(item) * weight(item));
    return { sums: sumByScore(pool, mass), size: total(pool.items, mass) ** 2 / squares };
  });
  return kuiperTest(a!.sums, b!.sums, 1 / (1 / a!.size + 1 / b!.size));
}

/** Scores as a phrase: `from 0.3 to 0.7`, or `of 1`. */
export function scoreRange({ score }: Pool, from: number, to: number): string {
  const [low, high] = [score[from]!, score[to - 1]!].map((end) => Number(end.toPrecision(4)));
  return low === high ? `of ${low}` : `from ${low} to ${high}`;
}
