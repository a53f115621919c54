import { type Items, isLabelled } from "../../model/dataset.js";
import { gapNote, NOTES } from "./notes.js";
import { type Amount, likeness, type Pool, total, unlabelledIn } from "./pool.js";
import { rateSteps } from "./rate-steps.js";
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
  const { rates, note, covered } = inferRates(pool);
  if (!covered) return { sampling: { method: "biased", note }, weight: null, rates };
  const weight = rates.own.map((rate, item) => (isLabelled(items, item) ? 1 / rate : 0));
  return { sampling: { method: "rates", note }, weight, rates };
}

function inferRates(pool: Pool): { rates: LabelRates; note: string; covered: boolean } {
  const { items } = pool;
  const given = items.sampleRate!;
  const [rated, unlabelled] = [ratedIn(items), unlabelledIn(items)];
  const own = given.map((rate) => (rate > 0 ? rate : 1));
  const floor = own.reduce((low, rate, item) => (rated(item) > 0 ? Math.min(low, rate) : low), 1);
  const withLeast = (unknown: (item: number) => number, partial = false): LabelRates => {
    const least = own.map((rate, item) => {
      if (isLabelled(items, item)) return rate;
      return given[item]! >= 0 && floor < 1 ? Math.min(given[item]!, 1) : unknown(item);
    });
    return { own, least, partial };
  };
  if (floor === 1) return { rates: withLeast(() => 0), note: NOTES.noAudit, covered: false };
  if (lacksItems(items, own)) {
    const least = new Float64Array(items.length).fill(floor);
    return { rates: { own, least, partial: true }, note: NOTES.rates, covered: true };
  }
  const found = rateSteps(pool, rated, unlabelled);
  if (found === null) {
    const rates = withLeast(() => floor);
    const fits = !rates.least.includes(0) && fitsScores(pool, own);
    if (fits) return { rates, note: NOTES.rates, covered: true };
    return { rates: withLeast(() => 0), note: NOTES.misfit, covered: false };
  }
  const rateAt = new Float64Array(pool.score.length);
  for (const { from, to, rate } of found.steps) rateAt.fill(rate, from, to);
  const stepRate = (item: number) => rateAt[pool.cellOf[item]!] ?? floor;
  for (let item = 0; item < items.length; item++) {
    if (rated(item) > 0 && pool.cellOf[item]! >= 0) own[item] = stepRate(item);
  }
  const rates = withLeast(stepRate);
  const gaps = found.steps.filter(({ rate }) => rate === 0);
  if (gaps.length > 0) return { rates, note: gapNote(pool, gaps), covered: false };
  const note = found.waiting ? `${NOTES.rates} ${NOTES.waiting}` : NOTES.rates;
  return { rates, note, covered: true };
}

/** Whether the labels stand for many more items than there are, as when only they were exported. */
function lacksItems(items: Items, own: Float64Array): boolean {
  const unlabelled = total(items, unlabelledIn(items));
  const rated = ratedIn(items);
  const others: Amount = (item) => rated(item) * (1 / own[item]! - 1);
  const variance = total(items, (item) => others(item) / own[item]!);
  const implied = total(items, others);
  const surplus = implied - unlabelled;
  return unlabelled < implied / 10 || surplus > SURPLUS_Z * Math.sqrt(variance);
}

/** Whether the items that the labels stand in for score like the unlabelled items. */
function fitsScores(pool: Pool, own: Float64Array): boolean {
  const standIns = { amount: ratedIn(pool.items), weight: (item: number) => 1 / own[item]! - 1 };
  return likeness(pool, standIns, { amount: unlabelledIn(pool.items) }) >= MISFIT;
}
