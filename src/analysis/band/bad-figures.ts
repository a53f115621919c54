import type { Estimate } from "../../stats/estimate.js";
import { MeanSums } from "../../stats/mean.js";
import { reasons, whyUnweighted } from "../measure/reasons.js";
import type { ScoredItems } from "./scored-items.js";
import { badItems } from "./totals.js";

/** The share of items that are bad, and the share of those that `passAt` lets through. */
export function badFigures(
  view: ScoredItems,
  passAt: number | null,
): { badShare: Estimate; missed: Estimate } {
  const { score, count, weight } = view;
  if (weight === null || view.group.scale.passing === null) {
    const why = weight === null ? whyUnweighted(view.sampling) : reasons.noPass;
    return { badShare: why, missed: why };
  }
  const [all, bad] = [new MeanSums(), new MeanSums()];
  for (let item = 0; item < score.length; item++) {
    if (Number.isNaN(view.bad[item]) || weight[item] === 0) continue;
    const badCount = badItems(view, item);
    if (badCount < count[item]!) all.add(count[item]! - badCount, weight[item]!, 0, 1);
    if (badCount === 0) continue;
    all.add(badCount, weight[item]!, 1, 1);
    bad.add(badCount, weight[item]!, passAt !== null && score[item]! >= passAt ? 1 : 0, 1);
  }
  const badShare = all.units > 0 ? all.rateInterval() : reasons.noOutcome;
  if (passAt === null && bad.units > 0) return { badShare, missed: { value: 0, low: 0, high: 0 } };
  const missed = bad.units > 0 ? bad.rateInterval() : reasons.noBad;
  return { badShare, missed };
}
