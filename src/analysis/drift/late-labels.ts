import type { MeanSums } from "../../stats/mean.js";
import { stretchSums } from "../../stats/sequential.js";

/** How many standard errors short of their items the labels must fall. */
const SHORTFALL = 3;
/** And how much less of their weight must lie with the labels that stand for many items. */
const LOPSIDED = 0.85;

/**
 * The first of the last windows whose audit sample is still waiting for labels. What they do have
 * is mostly the uncertain band, which would pass for a fall. The number of windows if there is none.
 *
 * @param items For each window, all its items.
 * @param labelled For each window, the labelled ones at their weights.
 */
export function firstAwaitingAudit(
  items: readonly number[],
  labelled: readonly MeanSums[],
): number {
  const between = stretchSums(labelled);
  // The weight behind a typical unit of weight: 1 where all labels are the band's.
  const typicalWeight = ({ massSquares, mass }: MeanSums) => massSquares / mass;
  const all = items.reduce((sum, count) => sum + count, 0);
  let [first, worst, recent] = [items.length, SHORTFALL, 0];
  for (let from = items.length - 1; from > 0; from--) {
    recent += items[from]!;
    const [before, since] = [between(0, from), between(from, items.length)];
    const expected = (before.mass * recent) / (all - recent);
    const shortfall = (expected - since.mass) / Math.sqrt(expected * typicalWeight(before));
    const isLopsided = typicalWeight(since) < LOPSIDED * typicalWeight(before);
    if (isLopsided && shortfall > worst) [first, worst] = [from, shortfall];
  }
  return first;
}
