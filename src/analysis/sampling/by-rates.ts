import { type Items, isLabelled } from "../../model/dataset.js";
import { gapNote, NOTES } from "./notes.js";
import { type Amount, likeness, type Pool, ratedIn, total, unlabelledIn } from "./pool.js";
import { type RateStep, rateSteps } from "./rate-steps.js";
import type { LabelRates, LabelWeights } from "./types.js";
import {
  answeredShare,
  chancedIn,
  type Headcount,
  headcount,
  sureIn,
  unlabelledAmong,
} from "./waiting.js";

// A misfit overrules what the file says, so it takes stronger evidence than a missing rate does.
const MISFIT = 0.001;
const MISCOUNT_Z = 3.5;
/** Unlabelled rows under this share of those implied say nothing of what the rest are like. */
const STRAY_SHARE = 0.1;

/** For labels that carry `sample_rate`. Any without one stand for themselves alone. */
export function weightsByRates(pool: Pool): LabelWeights {
  const { items } = pool;
  const stated = items.sampleRate!.map((rate) => (rate > 0 ? rate : 1));
  const heads = headcount(items);
  if (heads.drawn === 0) return withheld(items, stated, NOTES.noAudit);
  const lacksItems =
    heads.present < heads.implied * STRAY_SHARE ||
    heads.implied - heads.present > MISCOUNT_Z * heads.deviation;
  if (lacksItems) return byRatesAlone(pool, stated, heads);
  const found = rateSteps(pool, ratedIn(items), unlabelledIn(items));
  return found ? bySteps(pool, stated, found) : byOtherRule(pool, stated, heads);
}

/** The weights, unless the items that they imply score unlike the unlabelled items in the data. */
export function ifFitting(pool: Pool, weights: LabelWeights): LabelWeights {
  const { own } = weights.rates!;
  const fits = scoreAlike(pool, (item) => 1 / own[item]! - 1, unlabelledIn(pool.items));
  return fits ? weights : withheld(pool.items, own, NOTES.misfit);
}

function scoreAlike(pool: Pool, weight: Amount, others: Amount): boolean {
  return likeness(pool, { amount: ratedIn(pool.items), weight }, { amount: others }) >= MISFIT;
}

/** The data lacks many unlabelled items, as when only the labelled ones or a queue was exported. */
function byRatesAlone(pool: Pool, stated: Float64Array, heads: Headcount): LabelWeights {
  const { items } = pool;
  const [sure, chanced, unlabelled] = [sureIn(items), chancedIn(items), unlabelledIn(items)];
  // A few unlabelled rows with a rate were drawn and are waiting; many were just never drawn.
  const isQueue = unlabelledAmong(items, chanced) < heads.implied / 2;
  const shares = [answeredShare(items, sure), isQueue ? answeredShare(items, chanced) : 1] as const;
  const own = lowered(items, stated, ...shares);
  const others: Amount = (item) =>
    sure(item) > 0 || (isQueue && chanced(item) > 0) ? 0 : unlabelled(item);
  // The other rows may be some of the items not drawn, or new traffic.
  const fits =
    total(items, others) < heads.implied * STRAY_SHARE ||
    scoreAlike(pool, (item) => 1 / stated[item]! - 1, others) ||
    scoreAlike(pool, (item) => 1 / own[item]!, others);
  if (!fits || shares.includes(0)) return withheld(items, stated, NOTES.misfit);
  const least = own.slice().fill(lowestRate(items, own));
  return weighted(items, { own, least, partial: true }, Math.min(...shares) < 1);
}

/** Rates that follow this grader's score: an unlabelled item had the rate of its neighbours. */
function bySteps(
  pool: Pool,
  stated: Float64Array,
  { steps, waiting }: { steps: RateStep[]; waiting: boolean },
): LabelWeights {
  const { items, cellOf } = pool;
  const rated = ratedIn(items);
  const floor = lowestRate(items, stated);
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
function byOtherRule(pool: Pool, stated: Float64Array, heads: Headcount): LabelWeights {
  const { items } = pool;
  const [sure, chanced] = [sureIn(items), chancedIn(items)];
  const { drawn, implied, present, deviation } = heads;
  const hasSureLabels = total(items, sure) > 0;
  const tooFewDrawn = hasSureLabels && present - implied > MISCOUNT_Z * deviation;
  // Without their rates, the surplus may be an unfinished audit or items that had no chance at all.
  if (tooFewDrawn && unlabelledAmong(items, chanced) === 0) {
    return withheld(items, stated, NOTES.shortAudit);
  }
  const drawnShare = tooFewDrawn ? (drawn + implied) / (drawn + present) : 1;
  const shares = [answeredShare(items, sure), drawnShare] as const;
  const own = lowered(items, stated, ...shares);
  const floor = lowestRate(items, stated) * drawnShare;
  const least = own.map((rate, item) => {
    if (isLabelled(items, item) || items.sampleRate![item]! > 0) return rate;
    return statedOr(items, item, floor);
  });
  if (least.includes(0)) return withheld(items, stated, NOTES.misfit);
  return ifFitting(pool, weighted(items, { own, least, partial: false }, Math.min(...shares) < 1));
}

/** Each rate times the share of its kind that got a label: of those at 1, or of those under it. */
function lowered(items: Items, stated: Float64Array, ofSure: number, ofChanced: number) {
  const given = items.sampleRate!;
  return stated.map((rate, item) => {
    if (given[item] === 1) return ofSure;
    return rate < 1 ? rate * ofChanced : rate;
  });
}

function lowestRate(items: Items, rates: Float64Array): number {
  const rated = ratedIn(items);
  return rates.reduce((low, rate, item) => (rated(item) > 0 ? Math.min(low, rate) : low), 1);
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
