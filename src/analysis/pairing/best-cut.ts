import type { Group } from "../../model/dataset.js";
import { itemDraw } from "../../model/item.js";
import { hasNaN } from "../../stats/tally.js";
import { answerColumn, observe, passShares } from "../measure/observations.js";
import { orderScores } from "../sampling/score-order.js";

const FOLDS = 5;

/** Whether an answer passes (1) or fails (0). */
export type Decide = (item: number, row: number) => number;

interface BestCut {
  /** The score from which passing agrees best with all the labels. Null: best to pass nothing. */
  line: number | null;
  /** Decides each item at the cut that was chosen without its own fold of the labels. */
  decide: Decide;
}

/** Null where nothing says what passes, or no labelled item was answered. */
export function bestCut(group: Group, weight: Float64Array | null, seed: number): BestCut | null {
  if (weight === null) return null;
  const observations = observe(group, weight);
  const good = passShares(observations);
  if (good.length === 0 || hasNaN(good)) return null;
  const { score, cellOf } = orderScores(answerColumn(observations, group.answers.score));
  const foldOf = (item: number) => Math.floor(itemDraw(group.items, item, "fold", seed) * FOLDS);

  // What passing each score gains over failing it, in each fold.
  const gains = new Float64Array(score.length * FOLDS);
  for (let at = 0; at < good.length; at++) {
    const cell = cellOf[at]! * FOLDS + foldOf(observations.item[at]!);
    gains[cell]! += observations.clusters.mass[at]! * (2 * good[at]! - 1);
  }
  const cutWithout = (heldOut: number): number => {
    let [gain, best, cut] = [0, 0, Infinity];
    for (let cell = score.length - 1; cell >= 0; cell--) {
      for (let fold = 0; fold < FOLDS; fold++) {
        if (fold !== heldOut) gain += gains[cell * FOLDS + fold]!;
      }
      if (gain > best) [best, cut] = [gain, score[cell]!];
    }
    return cut;
  };
  const cuts = Array.from({ length: FOLDS }, (_, fold) => cutWithout(fold));
  const line = cutWithout(-1);
  return {
    line: Number.isFinite(line) ? line : null,
    decide: (item, row) => Number(group.answers.score[row]! >= cuts[foldOf(item)]!),
  };
}
