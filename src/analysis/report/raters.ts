import type { Dataset, Group } from "../../model/dataset.js";
import { PART_OF_SHARE } from "../../read/labels/writer.js";
import { assignBins, equalWidthEdges } from "../../stats/bins.js";
import { denoise } from "../../stats/denoise.js";
import { type Estimate, type Missing, mapInterval } from "../../stats/estimate.js";
import { extent } from "../../stats/extent.js";
import { nominalDistance } from "../../stats/kappa.js";
import { krippendorffAlpha, meanPairDistance, type RatedUnit } from "../../stats/krippendorff.js";
import { MeanSums, meanSums, meanSumsByBin } from "../../stats/mean.js";
import { answerColumn, type Observations, observe, valuesOf } from "../measure/observations.js";
import { questionsOf } from "../measure/questions.js";
import { reasons } from "../measure/reasons.js";
import type { Raters } from "./types.js";

const SCORE_RANGES = 5;

interface RatedItem extends RatedUnit {
  item: number;
}

/**
 * Agreement among raters, and where they differ.
 *
 * @param weight Sampling weights; without them the figures are of the labelled items alone.
 */
export function ratersOf(
  dataset: Dataset,
  group: Group,
  weight: Float64Array | null,
): Raters | null {
  const { scale, labels, items } = group;
  const byClass = !labels.class.includes(-1);
  if (!byClass && labels.passes.includes(-1)) return null;
  const rated = ratedItems(group, byClass ? labels.class : labels.passes, weight);
  if (rated.length === 0) return null;

  const disagreement = new MeanSums();
  const ratedWeight = new Float64Array(items.length);
  const isSplit = new Uint8Array(items.length);
  for (const unit of rated) {
    const distance = meanPairDistance(unit.ratings, nominalDistance);
    disagreement.add(unit.count, unit.weight, distance, 1);
    ratedWeight[unit.item] = unit.weight;
    isSplit[unit.item] = Number(distance > 0);
  }
  const answered = questionsOf(observe(group, ratedWeight));
  const { clusters, right } = answered;
  const split = valuesOf(answered, (item) => isSplit[item]!);
  const splitWhere = (counts: (share: number) => boolean): Estimate => {
    if (!right) return reasons.noTerms;
    const among = right.map((share) => Number(counts(share)));
    return rateOr(meanSums(clusters, split, among), reasons.noneHere);
  };
  const classes = byClass ? scale.classes.length : 2;
  const ordered = byClass && scale.ordered && classes > 2;
  return {
    items: disagreement.units,
    alpha: krippendorffAlpha(rated, classes, ordered) ?? reasons.oneOutcome,
    agreement: mapInterval(disagreement.rateInterval(), (share) => 1 - share),
    graderAgreement: right ? rateOr(meanSums(clusters, right), reasons.noAnswers) : reasons.noTerms,
    each: eachRater(dataset, group, rated),
    splitByScore: splitByScore(answered, split),
    splitWhenWrong: splitWhere((share) => share < 0.5),
    splitWhenRight: splitWhere((share) => share > 0.5),
  };
}

function rateOr(sums: MeanSums, otherwise: Missing): Estimate {
  return sums.mass > 0 ? sums.rateInterval() : otherwise;
}

function ratedItems(
  { items, labels }: Group,
  given: Int32Array | Int8Array,
  weights: Float64Array | null,
): RatedItem[] {
  const rated: RatedItem[] = [];
  for (let item = 0; item < items.length; item++) {
    const first = items.labelStart[item]!;
    const end = items.labelStart[item + 1]!;
    const weight = weights?.[item] ?? 1;
    // A share such as 0.6 does not say how many raters stand behind it.
    if (end - first < 2 || !(weight > 0)) continue;
    if (labels.rater?.subarray(first, end).includes(PART_OF_SHARE)) continue;
    rated.push({
      item,
      ratings: [...given.subarray(first, end)],
      count: items.count[item]!,
      weight,
    });
  }
  return rated;
}

function eachRater(dataset: Dataset, { items, labels }: Group, rated: RatedItem[]): Raters["each"] {
  const sums = new Map<number, MeanSums>();
  for (const { item, ratings, count, weight } of rated) {
    for (const [position, rating] of ratings.entries()) {
      const rater = labels.rater?.[items.labelStart[item]! + position] ?? -1;
      if (rater < 0) continue;
      if (!sums.has(rater)) sums.set(rater, new MeanSums());
      const agreeing = ratings.filter((other) => other === rating).length - 1;
      sums.get(rater)!.add(count, weight, agreeing / (ratings.length - 1), 1);
    }
  }
  return [...sums]
    .sort(([a], [b]) => a - b)
    .map(([rater, own]) => ({
      rater: dataset.raters[rater]!,
      items: own.units,
      agreement: own.rateInterval(),
    }));
}

function splitByScore(answered: Observations, split: Float64Array): Raters["splitByScore"] {
  const scores = answerColumn(answered, answered.group.answers.score);
  // Ratings have a range of their own.
  const isRating = answered.group.scale.kind === "rating";
  const [lowest, highest] = isRating ? extent(scores) : [0, 1];
  const edges = equalWidthEdges(SCORE_RANGES).map((edge) =>
    denoise(lowest + edge * (highest - lowest)),
  );
  return meanSumsByBin(answered.clusters, split, assignBins(scores, edges), edges.length).flatMap(
    (sums, bin) => {
      if (sums.mass === 0) return [];
      const from = edges[bin - 1] ?? lowest;
      return { from, to: edges[bin]!, items: sums.parts, split: sums.rateInterval() };
    },
  );
}
