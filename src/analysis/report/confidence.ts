import { type Dataset, type Group, isFailure, isLabelled } from "../../model/dataset.js";
import { labelText } from "../../model/item.js";
import { auroc } from "../../stats/auroc.js";
import { assignBins, equalWidthEdges } from "../../stats/bins.js";
import { weightedMean } from "../../stats/clusters.js";
import type { Missing } from "../../stats/estimate.js";
import { meanSumsByBin } from "../../stats/mean.js";
import { type Tally, tally } from "../../stats/tally.js";
import { confidenceAt } from "../measure/confidence.js";
import { answerColumn, type Observations, observe } from "../measure/observations.js";
import type { Questions } from "../measure/questions.js";
import { reasons } from "../measure/reasons.js";
import { labelShare, termsOf } from "../measure/terms.js";
import type { Confidence } from "./types.js";

const STOCK_LOW = 0.5;
const STOCK_HIGH = 0.9;
const ZONES = ["low", "middle", "high"] as const;
const CURVE_POINTS = 50;
const MOST_LISTED = 25;

/**
 * How sure the grader was, beside how often it was right.
 *
 * @param labelled The labelled answers, or why no figure can rest on them.
 */
export function confidenceOf(
  dataset: Dataset,
  group: Group,
  labelled: Questions | Missing,
): Confidence | null {
  const column = group.answers.score.map((_, row) =>
    isFailure(group.answers, row) ? Number.NaN : confidenceAt(group, row),
  );
  const all = observe(group, null);
  const sureness = answerColumn(all, column);
  if (sureness.length === 0 || sureness.includes(Number.NaN)) return null;

  const judged =
    "reason" in labelled || !labelled.right ? null : { ...labelled, right: labelled.right };
  const whyNot = "reason" in labelled ? labelled : reasons.noTerms;
  const judgedSureness = judged ? answerColumn(judged, column) : new Float64Array();
  const ranking = judged && tally(judgedSureness, judged.right, judged.clusters.mass);

  const split = (binsOf: (values: Float64Array) => ArrayLike<number>, bins: number) => {
    const accuracies =
      judged && meanSumsByBin(judged.clusters, judged.right, binsOf(judgedSureness), bins);
    return meanSumsByBin(all.clusters, sureness, binsOf(sureness), bins).map((sums, bin) => {
      const right = accuracies?.[bin];
      const accuracy = right?.mass ? right.rateInterval() : right ? reasons.noneHere : whyNot;
      return { share: sums.mass / all.clusters.totalMass, confidence: sums.mean, accuracy };
    });
  };
  const edges = equalWidthEdges(10);
  return {
    source: sourceOf(all),
    mean: weightedMean(all.clusters, sureness),
    bins: split((values) => assignBins(values, edges), edges.length)
      .map((bin, at) => ({ from: edges[at - 1] ?? 0, to: edges[at]!, ...bin }))
      .filter(({ share }) => share > 0),
    auroc: ranking ? (auroc(judged.clusters, ranking, judged.right) ?? reasons.oneOutcome) : whyNot,
    riskCoverage: ranking ? riskCoverage(ranking, judged.clusters.totalMass) : [],
    stockZones: split((values) => values.map(stockZone), ZONES.length).map(
      ({ share, accuracy }, zone) => ({ zone: ZONES[zone]!, share, accuracy }),
    ),
    sureAndWrong: sureAndWrong(dataset, group, column),
  };
}

function stockZone(confidence: number): number {
  return Number(confidence >= STOCK_LOW) + Number(confidence > STOCK_HIGH);
}

function sourceOf(all: Observations): Confidence["source"] {
  const { confidence } = all.group.answers;
  const reported = confidence ? answerColumn(all, confidence) : null;
  if (!reported || reported.every(Number.isNaN)) return "computed";
  return reported.includes(Number.NaN) ? "mixed" : "reported";
}

function riskCoverage({ score, yes, no }: Tally, totalMass: number): Confidence["riskCoverage"] {
  const points: Confidence["riskCoverage"] = [];
  let [kept, wrong] = [0, 0];
  for (let cell = score.length - 1; cell >= 0; cell--) {
    kept += yes[cell]! + no[cell]!;
    wrong += no[cell]!;
    const coverage = Math.min(1, kept / totalMass);
    if (cell > 0 && coverage - (points.at(-1)?.coverage ?? 0) < 1 / CURVE_POINTS) continue;
    points.push({ confidence: score[cell]!, coverage, risk: wrong / kept });
  }
  return points;
}

/** Items that some run answered against most raters, in the stock high zone. Labels need no weights. */
function sureAndWrong(
  dataset: Dataset,
  group: Group,
  confidence: Float64Array,
): Confidence["sureAndWrong"] {
  const { items, answers, scale } = group;
  const terms = termsOf(group);
  const found: { item: number; row: number }[] = [];
  for (let item = 0; terms && item < items.length; item++) {
    let surest = -1;
    for (let row = items.answerStart[item]!; row < items.answerStart[item + 1]!; row++) {
      if (!(confidence[row]! > (confidence[surest] ?? STOCK_HIGH)) || !isLabelled(items, item))
        continue;
      if (labelShare(group, terms, item, terms.answered(row)) < 0.5) surest = row;
    }
    if (surest >= 0) found.push({ item, row: surest });
  }
  return {
    total: found.reduce((sum, { item }) => sum + items.count[item]!, 0),
    items: found
      .sort((a, b) => confidence[b.row]! - confidence[a.row]!)
      .slice(0, MOST_LISTED)
      .map(({ item, row }) => ({
        item: dataset.itemName(items.id[item]!),
        score: answers.score[row]!,
        answer: scale.classes[answers.predicted[row]!] ?? null,
        label: labelText(group, item),
        confidence: confidence[row]!,
      })),
  };
}
