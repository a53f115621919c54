import { isLabelled } from "../../model/dataset.js";
import { rateSegments, type Segment } from "../../stats/segments.js";
import { gapNote, NOTES } from "./notes.js";
import { labelledIn, type Pool } from "./pool.js";
import { sumByScore } from "./score-order.js";
import type { LabelWeights, Sampling } from "./types.js";

/** For labels chosen by this grader's score: each range of scores has the rate that is seen in it. */
export function weightsByScore(pool: Pool): LabelWeights {
  const labelled = sumByScore(pool, labelledIn(pool.items));
  const all = sumByScore(pool, (item) => pool.items.count[item]!);
  const sampling: Sampling = { method: "by-score", note: NOTES.byScore };
  return weightsByRange(pool, rateSegments(labelled, all), sampling);
}

/** @param ranges Each with its labelled items as `events`. Grader failures are a range of their own. */
export function weightsByRange(pool: Pool, ranges: Segment[], sampling: Sampling): LabelWeights {
  const { items, cellOf } = pool;
  const rateAt = new Float64Array(pool.score.length);
  for (const { from, to, events, trials } of ranges) rateAt.fill(events / trials, from, to);
  const failures = failuresIn(pool);
  const own = items.count.map((_, item) =>
    cellOf[item]! < 0 ? failures.labelled / failures.all : rateAt[cellOf[item]!]!,
  );
  const rates = { own, least: own, partial: false };
  const gaps = ranges.filter(({ events }) => events === 0);
  if (gaps.length > 0) {
    return { sampling: { method: "biased", note: gapNote(pool, gaps) }, weight: null, rates };
  }
  const weight = own.map((rate, item) => (isLabelled(items, item) ? 1 / rate : 0));
  return { sampling, weight, rates };
}

/** The items without a score. */
export function failuresIn({ items, cellOf }: Pool): { labelled: number; all: number } {
  let [labelled, all] = [0, 0];
  for (let item = 0; item < items.length; item++) {
    if (cellOf[item]! >= 0) continue;
    all += items.count[item]!;
    if (isLabelled(items, item)) labelled += items.count[item]!;
  }
  return { labelled, all };
}
