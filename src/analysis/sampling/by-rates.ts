import { type Items, isLabelled } from "../../model/dataset.js";
import { gapNote, NOTES } from "./notes.js";
import { type Amount, likeness, type Pool, total, unlabelledIn } from "./pool.js";
import { type RateStep, rateSteps } from "./rate-steps.js";
import type { LabelRates, LabelWeights } from "./types.js";

// A misfit overrules what the file says, so it takes stronger evidence than a missing rate does.
const MISFIT = 0.001;
const SURPLUS_Z = 3.5;

export function ratedIn(items: Items): Amount {
  return (item) =>
    isLabelled(items, item) && items.sampleRate![item]! > 0 ? items.count[item]! : 0;
}

/** For labels that carry `sample_rate`. Any without one stand for themselves alone. */
export function weightsByRates(pool: Pool): LabelWeights {
  const { items } = pool;
  const rated = ratedIn(items);
  const own = items.sampleRate!.map((rate) => (rate > 0 ? rate : 1));
  const floor = own.reduce((low, rate, item) => (rated(item) > 0 ? Math.min(low, rate) : low), 1);
  if (floor === 1) return withheld(items, own, NOTES.noAudit);
  if (lacksItems(items, own)) {
    return weighted(items, { own, least: own.map(() => floor), partial: true }, false);
  }
  const found = rateSteps(pool, rated, unlabelledIn(items));
  return found ? bySteps(pool, own, floor, found) : byOtherRule(pool, own, floor);
}

/** Rates that follow this grader's score: an unlabelled item had the rate of its neighbours. */
function bySteps(
  pool: Pool,
  stated: Float64Array,
  floor: number,
  { steps, waiting }: { steps: RateStep[]; waiting: boolean },
): LabelWeights {
  const { items, cellOf } = pool;
  const rated = ratedIn(items);
  const rateAt = new Float64Array(pool.score.length);
  for (const { from, to, rate } of steps) rateAt.fill(rate, from, to);
  const stepRate = (item: number, otherwise: number) =>
    cellOf[item]! < 0 ? otherwise : rateAt[cellOf[item]!]!;
  const own = stated.map((rate, item) => (rated(item) > 0 ? stepRate(item, rate) : rate));
  const least = own.map((rate, item) =>
    isLabelled(items, item) ? rate : Math.min(stepRate(item, floor), statedOr(items, item, 1)),
  );
  const rates = { own, least, partial: false };
  const gaps = steps.filter(({ rate }) => rate === 0);
  if (gaps.length === 0) return weighted(items, rates, waiting);
  return { sampling: { method: "biased", note: gapNote(pool, gaps) }, weight: null, rates };
}

/** Rates that follow something else, such as an older grader: an unlabelled item may have had any. */
function byOtherRule(pool: Pool, stated: Float64Array, floor: number): LabelWeights {
  const { items } = pool;
  const sent: Amount = (item) => (items.sampleRate![item] === 1 ? items.count[item]! : 0);
  const waiting = total(items, (item) => (isLabelled(items, item) ? 0 : sent(item)));
  const answered = 1 - waiting / total(items, sent);
  const own = stated.map((rate, item) => (sent(item) > 0 ? answered : rate));
  const least = own.map((rate, item) =>
    isLabelled(items, item) || sent(item) > 0 ? rate : statedOr(items, item, floor),
  );
  const standIns = { amount: ratedIn(items), weight: (item: number) => 1 / own[item]! - 1 };
  const fits =
    !least.includes(0) && likeness(pool, standIns, { amount: unlabelledIn(items) }) >= MISFIT;
  if (!fits) return withheld(items, stated, NOTES.misfit);
  return weighted(items, { own, least, partial: false }, waiting > 0);
}

function statedOr({ sampleRate }: Items, item: number, otherwise: number): number {
  return Number.isNaN(sampleRate![item]) ? otherwise : sampleRate![item]!;
}

function weighted(items: Items, rates: LabelRates, waiting: boolean): LabelWeights {
  const weight = rates.own.map((rate, item) => (isLabelled(items, item) ? 1 / rate : 0));
  const note = waiting ? `${NOTES.rates} ${NOTES.waiting}` : NOTES.rates;
  return { sampling: { method: "rates", note }, weight, rates };
}

/** No figure is about all items, but a line beyond which every item has a label can be tested. */
function withheld(items: Items, own: Float64Array, note: string): LabelWeights {
  const least = own.map((rate, item) => (isLabelled(items, item) ? rate : 0));
  const rates = { own, least, partial: false };
  return { sampling: { method: "biased", note }, weight: null, rates };
}

/** Whether the labels stand for many more items than there are, as when only they were exported. */
function lacksItems(items: Items, own: Float64Array): boolean {
  const unlabelled = total(items, unlabelledIn(items));
  const rated = ratedIn(items);
  const others: Amount = (item) => rated(item) * (1 / own[item]! - 1);
  const variance = total(items, (item) => others(item) / own[item]!);
  const implied = total(items, others);
  return unlabelled < implied / 10 || implied - unlabelled > SURPLUS_Z * Math.sqrt(variance);
}
