import { type Items, isLabelled } from "../../model/dataset.js";
import type { Scale } from "../../model/scale.js";
import { middleScore } from "../../model/score.js";
import { binomialCdf } from "../../stats/binomial.js";
import { failuresIn, weightsByRange } from "./by-score.js";
import { NOTES } from "./notes.js";
import { labelledIn, likeness, type Pool, total, unlabelledIn } from "./pool.js";
import type { LabelWeights, Sampling } from "./types.js";

/** A true random draw is taken for a biased one this often at most. */
export const NOT_RANDOM = 0.01;
/** A calibrated grader is wrong on this many items out of as many less than once in 1,000. */
const SUSPECT_RUN = 10;

/** For some items labelled, with nothing to say how they were chosen. */
export function weightsIfRandom(pool: Pool, scale: Scale): LabelWeights {
  const { items } = pool;
  const biased = (note: string): LabelWeights => ({
    sampling: { method: "biased", note },
    weight: null,
  });
  const chance = likeness(pool, { amount: labelledIn(items) }, { amount: unlabelledIn(items) });
  if (chance < NOT_RANDOM) return biased(NOTES.notRandom);
  if (looksPickedByOutcome(pool, scale)) return biased(NOTES.oneOutcome);

  const sampling: Sampling = { method: "looks-random", note: NOTES.looksRandom };
  const [labelled, all] = [total(items, labelledIn(items)), total(items, (i) => items.count[i]!)];
  const failures = failuresIn(pool);
  // Grader failures go to review, so they may be labelled far more often than the rest.
  const asMany = 1 - binomialCdf(failures.labelled - 1, failures.all, labelled / all);
  if (failures.labelled === 0 || asMany >= NOT_RANDOM) return equalWeights(items, sampling);
  const scored = { events: labelled - failures.labelled, trials: all - failures.all };
  return weightsByRange(pool, [{ from: 0, to: pool.score.length, ...scored }], sampling);
}

export function equalWeights(items: Items, sampling: Sampling): LabelWeights {
  const each = total(items, (item) => items.count[item]!) / total(items, labelledIn(items));
  const weight = new Float64Array(items.length);
  for (let item = 0; item < items.length; item++) if (isLabelled(items, item)) weight[item] = each;
  return { sampling, weight };
}

/** Where people mark only what is wrong, a weak grader's scores do not give that away. */
function looksPickedByOutcome({ items, score, cellOf }: Pool, scale: Scale): boolean {
  const middle = middleScore(scale, score);
  let outcome: number | undefined;
  let against = 0;
  for (let item = 0; item < items.length; item++) {
    const share = items.passShare[item]!;
    if (Number.isNaN(share) || cellOf[item]! < 0) continue;
    outcome ??= share;
    if (share !== outcome) return false;
    if (Number(score[cellOf[item]!]! >= middle) === 1 - share) against += items.count[item]!;
  }
  return against >= SUSPECT_RUN;
}
