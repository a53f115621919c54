import { answerAt } from "../../model/dataset.js";
import { expectedLevel } from "../../model/distribution.js";
import { squaredError } from "../../stats/brier.js";
import { correlation } from "../../stats/correlation.js";
import { type Estimate, mapInterval } from "../../stats/estimate.js";
import { meanSums } from "../../stats/mean.js";
import type { Metrics } from "../report/types.js";
import { answerColumn, valuesOf } from "./observations.js";
import type { Questions } from "./questions.js";
import { reasons } from "./reasons.js";
import { labelShare } from "./terms.js";

/** The mean Brier score of the events "this level or lower", from 0 to 1. */
export function rankedProbabilityScore(questions: Questions): Estimate {
  const { group, clusters, terms } = questions;
  const { distribution } = group.answers;
  const levels = group.scale.classes.length;
  if (!terms?.ordered || levels < 2) return reasons.notOrdered;
  if (!distribution) return reasons.noDistribution;
  const losses = valuesOf(questions, (item, row) => {
    let [stated, observed, loss] = [0, 0, 0];
    for (let level = 0; level < levels - 1; level++) {
      stated += distribution[row * levels + level]!;
      observed += labelShare(group, terms, item, level);
      loss += squaredError(stated, observed);
    }
    return loss / (levels - 1);
  });
  return meanSums(clusters, losses).meanInterval(0, 1);
}

/** How far the expected level, or a rating, lies from the labelled level. */
export function levelMetrics(
  questions: Questions,
): Pick<Metrics, "levelMae" | "levelRmse" | "levelCorrelation"> {
  const { group, clusters } = questions;
  const { items, labels } = group;
  const scale = levelScale(questions);
  if (!scale) {
    const reason = reasons.notOrdered;
    return { levelMae: reason, levelRmse: reason, levelCorrelation: reason };
  }
  const { stated, levels } = scale;
  const overRaters = (term: (level: number, at: number) => number) =>
    stated.map((_, at) => {
      const item = questions.item[at]!;
      let sum = 0;
      for (let row = items.labelStart[item]!; row < items.labelStart[item + 1]!; row++) {
        sum += labels.share[row]! * term(levels[labels.class[row]!]!, at);
      }
      return sum;
    });
  const errors = overRaters((level, at) => Math.abs(level - stated[at]!));
  const squares = overRaters((level, at) => (level - stated[at]!) ** 2);
  const labelled = overRaters((level) => level);
  const spread = overRaters((level, at) => (level - labelled[at]!) ** 2);
  const span = levels.at(-1)! - levels[0]!;
  const worst = errors.reduce((most, error) => Math.max(most, error), span);
  return {
    levelMae: meanSums(clusters, errors).meanInterval(0, worst),
    levelRmse: mapInterval(meanSums(clusters, squares).meanInterval(0, worst ** 2), Math.sqrt),
    levelCorrelation: correlation(clusters, stated, labelled, spread) ?? reasons.noVariation,
  };
}

/** Each observation's level as the grader gave it, and each class's number on that scale. */
function levelScale(questions: Questions): { stated: Float64Array; levels: number[] } | null {
  const { group } = questions;
  const { scale, answers, labels } = group;
  if (labels.class.includes(-1)) return null;
  if (scale.kind === "rating") {
    const levels = scale.classes.map(Number);
    if (!levels.every(Number.isFinite)) return null;
    return { stated: answerColumn(questions, answers.value), levels };
  }
  if (!scale.ordered || scale.kind === "binary") return null;
  const stated = valuesOf(questions, (_, row) => {
    const { distribution, predicted } = answerAt(group, row);
    return distribution ? expectedLevel(distribution) : predicted;
  });
  return { stated, levels: scale.classes.map((_, level) => level) };
}
