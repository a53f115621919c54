import { isLabelled } from "../../model/dataset.js";
import { rateSegments } from "../../stats/segments.js";
import { gapNote, NOTES } from "./notes.js";
import { labelledIn, type Pool } from "./pool.js";
import { sumByScore } from "./score-order.js";
import type { LabelWeights } from "./types.js";

/** For labels chosen by this grader's score: each range of scores has the rate that is seen in it. */
export function weightsByScore(pool: Pool): LabelWeights {
  const { items, cellOf } = pool;
  const labelled = sumByScore(pool, labelledIn(items));
  const all = sumByScore(pool, (item) => items.count[item]!);
  const segments = rateSegments(labelled, all);
  const rateAt = new Float64Array(all.length);
  for (const { from, to, events, trials } of segments) rateAt.fill(events / trials, from, to);

  const failed = (item: number) => cellOf[item]! < 0;
  const failureRate = failureShareLabelled(pool);
  const own = items.count.map((_, item) => (failed(item) ? failureRate : rateAt[cellOf[item]!]!));
  const rates = { own, least: own, partial: false };
  const gaps = segments.filter(({ events }) => events === 0);
  if (gaps.length > 0) {
    return { sampling: { method: "biased", note: gapNote(pool, gaps) }, weight: null, rates };
  }
  const weight = own.map((rate, item) => (isLabelled(items, item) ? 1 / rate : 0));
  return { sampling: { method: "by-score", note: NOTES.byScore }, weight, rates };
}

function failureShareLabelled({ items, cellOf }: Pool): number {
  let [labelled, all] = [0, 0];
  for (let item = 0; item < items.length; item++) {
    if (cellOf[item]! >= 0) continue;
    all += items.count[item]!;
    if (isLabelled(items, item)) labelled += items.count[item]!;
  }
  return labelled / all;
}
