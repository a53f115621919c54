import type { Dataset, Group } from "../../model/dataset.js";
import { auroc } from "../../stats/auroc.js";
import { assignBins, equalWidthEdges } from "../../stats/bins.js";
import { weightedMean } from "../../stats/clusters.js";
import type { Missing } from "../../stats/estimate.js";
import { Forecasts } from "../../stats/forecasts.js";
import { meanSumsByBin } from "../../stats/mean.js";
import { hasNaN } from "../../stats/tally.js";
import { confidences } from "../measure/confidence.js";
import { answerColumn, type Observations, observe } from "../measure/observations.js";
import type { Questions } from "../measure/questions.js";
import { reasons } from "../measure/reasons.js";
import { sureAndWrong } from "./sure-and-wrong.js";
import type { Confidence } from "./types.js";

const STOCK_HIGH = 0.9;
/** Bins hold their upper edge, while a confidence of exactly 0.5 is in the middle zone. */
const STOCK_EDGES = [0.5 - Number.EPSILON, STOCK_HIGH, 1];
const ZONES = ["low", "middle", "high"] as const;
const BIN_EDGES = equalWidthEdges(10);
const ALL_EDGES = [...new Set([...BIN_EDGES, ...STOCK_EDGES])].sort((a, b) => a - b);
const CURVE_POINTS = 50;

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
  const column = confidences(group);
  const judgesAll =
    !("reason" in labelled) &&
    labelled.row.length === column.length &&
    labelled.clusters.totalMass === labelled.clusters.size;
  const answered = judgesAll ? labelled : observe(group, null);
  const sureness = answerColumn(answered, column);
  if (sureness.length === 0 || hasNaN(sureness)) return null;
  const judged = againstLabels(labelled, column);
  const accuracy = "reason" in judged ? null : judged;
  const whyNot = "reason" in judged ? judged : reasons.noneHere;
  const all =
    (judgesAll && accuracy) ||
    new Forecasts(answered.clusters, sureness, new Float64Array(sureness.length)).condensed(
      ALL_EDGES,
    );

  const split = (edges: number[]) => {
    const byBin = ({ clusters, probability }: Forecasts, values: Float64Array) =>
      meanSumsByBin(clusters, values, assignBins(probability, edges), edges.length);
    const right = accuracy && byBin(accuracy, accuracy.outcome);
    return byBin(all, all.probability).map((sums, bin) => ({
      from: edges[bin - 1] ?? 0,
      to: edges[bin]!,
      share: sums.mass / all.clusters.totalMass,
      confidence: sums.mean,
      accuracy: right?.[bin]?.mass ? right[bin].rateInterval() : whyNot,
    }));
  };
  const ranking = accuracy && auroc(accuracy.clusters, accuracy.tally, accuracy.outcome);
  return {
    source: sourceOf(answered),
    mean: weightedMean(all.clusters, all.probability),
    bins: split(BIN_EDGES).filter(({ share }) => share > 0),
    auroc: ranking ?? (accuracy ? reasons.oneOutcome : whyNot),
    riskCoverage: accuracy ? riskCoverage(accuracy) : [],
    stockZones: split(STOCK_EDGES).map((zone, at) => ({
      zone: ZONES[at]!,
      share: zone.share,
      accuracy: zone.accuracy,
    })),
    sureAndWrong: sureAndWrong(dataset, group, column, STOCK_HIGH),
  };
}

/** Confidence in the place of a probability, against being right. */
function againstLabels(labelled: Questions | Missing, column: Float64Array): Forecasts | Missing {
  if ("reason" in labelled) return labelled;
  const { clusters, right } = labelled;
  if (!right) return reasons.noTerms;
  return new Forecasts(clusters, answerColumn(labelled, column), right).condensed(ALL_EDGES);
}

function sourceOf(answered: Observations): Confidence["source"] {
  const { confidence } = answered.group.answers;
  const reported = confidence ? answerColumn(answered, confidence) : null;
  if (!reported || reported.every(Number.isNaN)) return "computed";
  return hasNaN(reported) ? "mixed" : "reported";
}

function riskCoverage({ tally, clusters }: Forecasts): Confidence["riskCoverage"] {
  const { score, yes, no } = tally;
  const points: Confidence["riskCoverage"] = [];
  let [kept, wrong] = [0, 0];
  for (let cell = score.length - 1; cell >= 0; cell--) {
    kept += yes[cell]! + no[cell]!;
    wrong += no[cell]!;
    const coverage = Math.min(1, kept / clusters.totalMass);
    if (cell > 0 && coverage - (points.at(-1)?.coverage ?? 0) < 1 / CURVE_POINTS) continue;
    points.push({ confidence: score[cell]!, coverage, risk: wrong / kept });
  }
  return points;
}
