import { type Group, isLabelled } from "../../model/dataset.js";
import { chosenRun, classShare, isTie, itemDraw, majority } from "../../model/item.js";
import { drawBinomial } from "../../stats/draw-binomial.js";
import { chosenScores } from "../sampling/score-order.js";
import type { LabelWeights } from "../sampling/types.js";

/** A group as a band sees it: one run and one outcome for each row of the item table. */
export interface ScoredItems extends LabelWeights {
  group: Group;
  seed: number;
  /** The score of the run chosen by hash; NaN where that run is a grader failure. */
  score: Float64Array;
  /**
   * 1 where most raters fail the item or, if nothing says what passes, reject the answer; else 0.
   * NaN if it is unlabelled. A tie is settled by a coin, one for each item that the row stands for.
   */
  bad: Float64Array;
  count: Float64Array;
  /** The rows whose raters split evenly. */
  ties: number[];
}

export function scoreItems(group: Group, weights: LabelWeights, seed: number): ScoredItems {
  const { items } = group;
  const score = chosenScores(group, seed);
  const bad = new Float64Array(items.length).fill(Number.NaN);
  const ties: number[] = [];
  for (let item = 0; item < items.length; item++) {
    const share = isLabelled(items, item) ? goodShare(group, item, seed) : Number.NaN;
    if (Number.isNaN(share)) continue;
    const count = items.count[item]!;
    if (isTie(share)) ties.push(item);
    if (isTie(share) && count > 1) {
      bad[item] = 1 - drawBinomial(itemDraw(items, item, "tie", seed), count, 0.5) / count;
    } else bad[item] = majority(items, item, share, seed) ? 0 : 1;
  }
  return { ...weights, group, seed, score, bad, count: items.count, ties };
}

function goodShare(group: Group, item: number, seed: number): number {
  if (group.scale.passing !== null) return group.items.passShare[item]!;
  const run = chosenRun(group.items, item, seed);
  const predicted = group.answers.predicted[run]!;
  const answered = predicted >= 0 && !Number.isNaN(group.answers.score[run]);
  return answered ? classShare(group, item, predicted) : Number.NaN;
}
