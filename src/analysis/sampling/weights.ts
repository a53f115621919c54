import { type Group, type Items, isLabelled } from "../../model/dataset.js";
import { seedOption } from "../../model/options/common.js";
import { ifFitting, weightsByRates } from "./by-rates.js";
import { weightsByScore } from "./by-score.js";
import { firstSetLikeness, unratedIn, withFirstSet } from "./first-set.js";
import { NOTES } from "./notes.js";
import { labelledIn, type Pool, poolOf, ratedIn, total, unlabelledIn } from "./pool.js";
import type { LabelWeights } from "./types.js";
import { equalWeights, NOT_RANDOM, weightsIfRandom } from "./unstated.js";

interface Settings {
  sampled?: "random" | "by-score" | undefined;
  seed?: number;
}

/** Fewer labels without a rate pass any test, and are more likely picked by hand than drawn. */
const SMALLEST_FIRST_SET = 30;

/** How the labelled items stand for all items. See docs/methods/sampling.md. */
export function labelWeights(group: Group, settings: Settings): LabelWeights {
  const { items } = group;
  const { sampled, seed = seedOption.seed.default } = settings;
  if (total(items, labelledIn(items)) === 0) {
    return { sampling: { method: "unlabelled", note: NOTES.unlabelled }, weight: null };
  }
  const unlabelled = total(items, unlabelledIn(items));
  if (hasRates(items, unlabelled > 0 && sampled === undefined)) {
    return withRates(poolOf(group, seed), sampled);
  }
  if (unlabelled === 0) return equalWeights(items, { method: "complete", note: null });
  if (sampled === "random") return equalWeights(items, { method: sampled, note: NOTES.random });
  const pool = poolOf(group, seed);
  return sampled === "by-score" ? weightsByScore(pool) : weightsIfRandom(pool, group.scale);
}

/** @param onesCount Whether rates of 1 say anything: that items without one had no chance. */
function hasRates(items: Items, onesCount: boolean): boolean {
  const given = items.sampleRate;
  if (given === null) return false;
  const rated = ratedIn(items);
  if (given.some((rate, item) => rate < 1 && rated(item) > 0)) return true;
  const leftOut = given.some((rate, item) => rate !== 1 && !isLabelled(items, item));
  return onesCount && leftOut && total(items, rated) > 0;
}

function withRates(pool: Pool, sampled: Settings["sampled"]): LabelWeights {
  const later = weightsByRates(pool);
  const unrated = total(pool.items, unratedIn(pool));
  if (unrated === 0) return later;
  const looksRandom = () =>
    unrated >= SMALLEST_FIRST_SET && firstSetLikeness(pool, later) >= NOT_RANDOM;
  const isRandom = sampled ? sampled === "random" : looksRandom();
  if (isRandom) return withFirstSet(pool, later);
  if (later.weight === null) return later;
  const note = `${later.sampling.note} ${NOTES.ownOnly}`;
  const weights = { ...later, sampling: { ...later.sampling, note } };
  // An audit that also stands for the unrated labels would count their range twice.
  return later.rates!.partial ? weights : ifFitting(pool, weights);
}
