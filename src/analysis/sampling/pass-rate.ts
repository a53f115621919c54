import { type Group, isFailure, isLabelled } from "../../model/dataset.js";
import { wilson } from "../../stats/binomial.js";
import { clamp, type Estimate, interval } from "../../stats/estimate.js";
import { extent } from "../../stats/extent.js";
import { predictionPoweredMean } from "../../stats/prediction-powered.js";
import { reasons, whyUnweighted } from "../measure/reasons.js";
import type { LabelWeights } from "./types.js";

/** The share of all items that would be labelled good, helped by the scores of the unlabelled. */
export function passRate(group: Group, { weight, rates, sampling }: LabelWeights): Estimate {
  if (group.scale.passing === null) return reasons.noPass;
  if (weight === null) return whyUnweighted(sampling);
  const { count, passShare } = group.items;
  let [labelled, good, mass, heaviest] = [0, 0, 0, 0];
  for (let item = 0; item < count.length; item++) {
    if (weight[item] === 0 || Number.isNaN(passShare[item])) continue;
    labelled += count[item]!;
    good += count[item]! * passShare[item]!;
    mass += count[item]! * weight[item]!;
    heaviest = Math.max(heaviest, weight[item]!);
  }
  if (labelled === 0) return reasons.noOutcome;
  if (sampling.method === "complete") return wilson(good / labelled, labelled);

  const outcome = passShare.map((share, item) => (weight[item]! > 0 ? share : Number.NaN));
  const data = { prediction: predictions(group), outcome, count, weight: rates ? weight : null };
  const powered = predictionPoweredMean(data, rates?.partial ? 0 : undefined);
  const value = clamp(powered.estimate, 0, 1);
  // Two made-up labels, each as far from its score as can be, stand for errors not yet met.
  const step = heaviest / (mass + 2 * heaviest);
  const surprises = clamp(powered.fitted(1), 0, 1) ** 2 + clamp(1 - powered.fitted(0), 0, 1) ** 2;
  const variance = powered.variance + step ** 2 * surprises;
  const padded = value + step * (1 - 2 * value);
  const { low, high } = wilson(value, (padded * (1 - padded)) / variance);
  const unknown = unseenFailures(group);
  return interval(value, low * (1 - unknown), high + unknown * (1 - high));
}

/** The share of items that the grader only failed on, if none has a label: they may be all bad. */
function unseenFailures({ items, answers }: Group): number {
  let [failed, all] = [0, 0];
  for (let item = 0; item < items.length; item++) {
    all += items.count[item]!;
    let row = items.answerStart[item]!;
    while (row < items.answerStart[item + 1]! && isFailure(answers, row)) row++;
    if (row < items.answerStart[item + 1]!) continue;
    if (isLabelled(items, item)) return 0;
    failed += items.count[item]!;
  }
  return failed / all;
}

/** Each item's mean score, from 0 to 1. An item on which the grader only failed gets the middle. */
function predictions({ items, answers, scale }: Group): Float64Array {
  const [low, high] = scale.kind === "rating" ? extent(answers.score) : [0, 1];
  const prediction = new Float64Array(items.length);
  for (let item = 0; item < items.length; item++) {
    let [sum, runs] = [0, 0];
    for (let row = items.answerStart[item]!; row < items.answerStart[item + 1]!; row++) {
      if (Number.isNaN(answers.score[row])) continue;
      sum += answers.score[row]!;
      runs++;
    }
    prediction[item] = runs > 0 && high > low ? (sum / runs - low) / (high - low) : 0.5;
  }
  return prediction;
}
