import { ranksItems, statesProbabilities } from "../../model/scale.js";
import { auroc, aurocWithInfluence } from "../../stats/auroc.js";
import { assignBins, type Binning, binEdges } from "../../stats/bins.js";
import { perObservation, weightedMean } from "../../stats/clusters.js";
import { differenceOf } from "../../stats/difference.js";
import type { Estimate, Interval, Missing } from "../../stats/estimate.js";
import { Forecasts } from "../../stats/forecasts.js";
import { hasNaN } from "../../stats/tally.js";
import { answerColumn, observe, valuesOf } from "../measure/observations.js";
import { eceOf, whyNoProbabilities } from "../measure/probability.js";
import { reasons } from "../measure/reasons.js";
import type { Graded } from "./graded.js";
import { outcomeOf } from "./measures.js";

/** A figure for each of two graders, and the later one's minus the earlier one's. */
export interface Contrast {
  baseline: Estimate;
  candidate: Estimate;
  difference: Estimate;
}

export function noContrast(reason: Missing): Contrast {
  return { baseline: reason, candidate: reason, difference: reason };
}

/** The score against passing or, where nothing says what passes, against the answer being right. */
export function scoreForecasts(graded: Graded): Forecasts | Missing {
  const { group, weight } = graded;
  if (weight === null) return group.labels.length > 0 ? reasons.biasedLabels : reasons.noLabels;
  if (!ranksItems(group.scale)) return reasons.noRanking;
  const observations = observe(group, weight);
  if (observations.clusters.length === 0) return reasons.noAnswers;
  const outcomeAt = outcomeOf(graded);
  const outcome = outcomeAt && valuesOf(observations, outcomeAt);
  if (!outcome || hasNaN(outcome)) return reasons.noTerms;
  const scores = answerColumn(observations, group.answers.score);
  return new Forecasts(observations.clusters, scores, outcome);
}

/** A figure that is no mean over items, with each observation's influence on it. */
interface Figure {
  estimate: Interval;
  /** One value per unit, so that graders with different repeats line up. */
  influence: () => Float64Array;
  forecasts: Forecasts;
}

interface ForecastFigures {
  ece: Figure | Missing;
  auroc: Figure | Missing;
}

export function forecastFigures(
  { group: { scale } }: Graded,
  forecasts: Forecasts | Missing,
  binning: Binning,
): ForecastFigures {
  const noProbabilities = statesProbabilities(scale) ? null : whyNoProbabilities(scale);
  if ("reason" in forecasts) return { ece: noProbabilities ?? forecasts, auroc: forecasts };
  const { clusters, tally, outcome } = forecasts;
  const area = auroc(clusters, tally, outcome);
  const figure = (estimate: Interval, influence: () => Float64Array): Figure => ({
    estimate,
    forecasts,
    influence: () => perUnit(forecasts, influence()),
  });
  return {
    ece:
      noProbabilities ?? figure(eceOf(forecasts, binning), () => eceInfluence(forecasts, binning)),
    auroc: area
      ? figure(area, () => aurocWithInfluence(clusters, tally, outcome)!.influence)
      : reasons.oneOutcome,
  };
}

/** @param paired The two rest on the same items in the same order, so their errors are correlated. */
export function contrastOf(
  before: Figure | Missing,
  after: Figure | Missing,
  paired: boolean,
): Contrast {
  const baseline = "reason" in before ? before : before.estimate;
  const candidate = "reason" in after ? after : after.estimate;
  if ("reason" in before) return { baseline, candidate, difference: before };
  if ("reason" in after) return { baseline, candidate, difference: after };
  const correlation = paired ? correlationOf(before, after) : 0;
  const difference = differenceOf(before.estimate, after.estimate, correlation);
  return { baseline, candidate, difference };
}

function correlationOf(before: Figure, after: Figure): number {
  const { count, weight, effectiveSize } = before.forecasts.clusters;
  const [first, second] = [before.influence(), after.influence()];
  let [firsts, seconds, products] = [0, 0, 0];
  for (let unit = 0; unit < count.length; unit++) {
    const mass = count[unit]! * weight[unit]! ** 2;
    firsts += mass * first[unit]! ** 2;
    seconds += mass * second[unit]! ** 2;
    products += mass * first[unit]! * second[unit]!;
  }
  // Shrunk, since a few items can move together by chance.
  return (products / Math.sqrt(firsts * seconds) || 0) * (effectiveSize / (effectiveSize + 20));
}

function perUnit({ clusters: { start, length } }: Forecasts, values: Float64Array): Float64Array {
  const means = new Float64Array(length);
  for (let unit = 0; unit < length; unit++) {
    const [from, to] = [start[unit]!, start[unit + 1]!];
    for (let at = from; at < to; at++) means[unit]! += values[at]! / (to - from);
  }
  return means;
}

/** Each residual, signed as its bin's gap is. */
function eceInfluence(forecasts: Forecasts, binning: Binning): Float64Array {
  const { clusters, probability, residual } = forecasts;
  const edges = binEdges(forecasts, binning);
  const binOf = assignBins(probability, edges);
  const gaps = new Float64Array(edges.length);
  for (let at = 0; at < residual.length; at++)
    gaps[binOf[at]!]! += clusters.mass[at]! * residual[at]!;
  const signed = perObservation(clusters, (at) => Math.sign(gaps[binOf[at]!]!) * residual[at]!);
  const mean = weightedMean(clusters, signed);
  return signed.map((value) => value - mean);
}

/** The same graders, weighted only on the items that both answered. Their item tables must match. */
export function answeredByBoth(before: Graded, after: Graded): [Graded, Graded] {
  const answered = ({ group: { items, answers } }: Graded, item: number) => {
    for (let row = items.answerStart[item]!; row < items.answerStart[item + 1]!; row++) {
      if (!Number.isNaN(answers.score[row])) return true;
    }
    return false;
  };
  const weight =
    before.weight?.map((own, item) =>
      answered(before, item) && answered(after, item) ? own : 0,
    ) ?? null;
  return [
    { ...before, weight },
    { ...after, weight },
  ];
}
