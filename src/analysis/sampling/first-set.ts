import { isLabelled } from "../../model/dataset.js";
import { NOTES } from "./notes.js";
import { type Amount, labelledIn, likeness, type Pool, ratedIn, total } from "./pool.js";
import type { LabelWeights } from "./types.js";

/** The labelled items without a rate, in a group where others have one: the first labelled set. */
export function unratedIn({ items }: Pool): Amount {
  const [labelled, rated] = [labelledIn(items), ratedIn(items)];
  return (item) => labelled(item) - rated(item);
}

/** The chance that a random draw would differ from the other items as much as the first set does. */
export function firstSetLikeness(pool: Pool, { weight, rates }: LabelWeights): number {
  const unrated = unratedIn(pool);
  const rest = rates!.partial
    ? { amount: ratedIn(pool.items), weight: (item: number) => weight![item]! }
    : { amount: (item: number) => pool.items.count[item]! - unrated(item) };
  return likeness(pool, { amount: unrated }, rest);
}

/**
 * Joins a first set that is a random sample to later labels that carry rates. Each sample stands for
 * all items, so any mix of the two does; in this one, a first label counts as much as an audited one.
 */
export function withFirstSet(pool: Pool, later: LabelWeights): LabelWeights {
  const { items } = pool;
  const [unrated, rated] = [unratedIn(pool), ratedIn(items)];
  const isFirst = (item: number) => unrated(item) > 0;
  const rates = {
    own: later.rates!.own.map((rate, item) => (isFirst(item) ? 0 : rate)),
    least: later.rates!.least,
    partial: later.rates!.partial,
  };
  const first = total(items, unrated);
  const { weight: byRate } = later;
  if (byRate === null) {
    const each = total(items, (item) => items.count[item]!) / first;
    const weight = items.count.map((_, item) => (isFirst(item) ? each : 0));
    return { sampling: { method: "looks-random", note: NOTES.firstSetOnly }, weight, rates };
  }
  const rest = total(items, (item) => rated(item) * byRate[item]!);
  const heaviest = byRate.reduce((most, weight) => Math.max(most, weight), 1);
  const each = (first + rest) / (first + rest / heaviest);
  const weight = byRate.map((value, item) => {
    if (!isLabelled(items, item)) return 0;
    return isFirst(item) ? each : (value * each) / heaviest;
  });
  const note = `${later.sampling.note} ${NOTES.firstSet}`;
  return { sampling: { method: "rates", note }, weight, rates };
}
