import { type Group, type Items, isLabelled } from "../../model/dataset.js";
import { itemDraw } from "../../model/item.js";
import { orderByValue } from "../../stats/order.js";
import { mix } from "../../stats/random.js";
import { labelWeights } from "../sampling/weights.js";

/** A row of the item table, and its chance of being labelled after this round. */
export interface Drawn {
  item: number;
  rate: number;
}

/** How this round's chance combines with what went before. */
interface Lottery {
  /** An item is picked when this is under its chance. */
  draw(item: number): number;
  /** Whether it was picked before, and still has no label. */
  waiting(item: number): boolean;
  total(item: number, chance: number): number;
}

const RATE_DIGITS = 6;
const ROUNDING = 10 ** (1 - RATE_DIGITS);

/**
 * The next `size` unlabelled items, each picked with a chance in proportion to its boost. The chance
 * is the least that would have picked one more (priority sampling), which leaves weights unbiased.
 */
export function drawNext(
  group: Group,
  boost: (item: number) => number,
  size: number,
  seed: number,
): { picked: Drawn[]; raised: Drawn[] } {
  const { items } = group;
  const lottery = sameLottery(items, seed) ?? newLottery(group, seed);
  const priority = items.count.map((_, item) => {
    if (isLabelled(items, item)) return Infinity;
    const draw = lottery.draw(item);
    return lottery.waiting(item) ? draw / givenRate(items, item) - 1 : draw / boost(item);
  });
  const order = orderByValue(priority);
  const level = Math.max(0, priority[order[size] ?? -1] ?? Infinity);
  const drawn = (item: number) => {
    const rate = lottery.total(item, Math.min(1, level * boost(item)));
    return { item, rate: Number(rate.toPrecision(RATE_DIGITS)) };
  };
  // In this order, any first part of the sheet is a fair share of every range of scores.
  const turn = ({ item, rate }: Drawn) =>
    lottery.draw(item) / (Math.min(1, level * boost(item)) || rate);
  const picked = Array.from(order.subarray(0, size), drawn)
    .filter(({ item }) => !isLabelled(items, item))
    .sort((a, b) => turn(a) - turn(b));
  const raised = ratedRows(items)
    .map(drawn)
    .filter(({ item, rate }) => rate > givenRate(items, item) * (1 + ROUNDING));
  return { picked, raised: picked.length > 0 ? raised : [] };
}

/**
 * Every round, and the gate's audit, holds an item's chance against one number fixed by the item.
 * Its chance by any route is then the highest that it has had. Null if earlier labels show that they
 * were drawn some other way.
 */
function sameLottery(items: Items, seed: number): Lottery | null {
  const draw = (item: number) => itemDraw(items, item, "audit", seed);
  const won = (item: number) => draw(item) < givenRate(items, item) * (1 + ROUNDING);
  if (!ratedRows(items).every(won)) return null;
  return { draw, waiting: won, total: (item, chance) => Math.max(givenRate(items, item), chance) };
}

/** A draw independent of all earlier ones. */
function newLottery(group: Group, seed: number): Lottery {
  const { items } = group;
  const round = mix(seed, group.labels.length);
  const { rates } = labelWeights(group, { seed });
  const before = (item: number) => givenRate(items, item) || (rates?.least[item] ?? 0);
  return {
    draw: (item) => itemDraw(items, item, "audit", round),
    waiting: (item) => givenRate(items, item) === 1,
    total: (item, chance) => 1 - (1 - before(item)) * (1 - chance),
  };
}

function givenRate({ sampleRate }: Items, item: number): number {
  return sampleRate?.[item] || 0;
}

function ratedRows(items: Items): number[] {
  const rows = [];
  for (let item = 0; item < items.length; item++) {
    if (givenRate(items, item) > 0 && isLabelled(items, item)) rows.push(item);
  }
  return rows;
}
