import { quickselect } from "simple-statistics";
import { type Dataset, type Group, isFailure } from "../../model/dataset.js";
import { statesProbabilities } from "../../model/scale.js";
import type { Binning } from "../../stats/bins.js";
import type { Missing } from "../../stats/estimate.js";
import type { Forecasts } from "../../stats/forecasts.js";
import { MeanSums } from "../../stats/mean.js";
import { type BandSettings, findBand } from "../band/band.js";
import { countsOf } from "../measure/counts.js";
import { reliabilityOf } from "../measure/reliability.js";
import type { Graded } from "../pairing/graded.js";
import { DecisionCounts, runsOf } from "../pairing/repeats.js";
import type { LabelWeights } from "../sampling/types.js";
import type { Cost, Profile, Steadiness } from "./types.js";

type Settings = BandSettings & Binning & { reviewCost: number | undefined };

/** What can be said of one grader without the other. */
export function profileOf(
  dataset: Dataset,
  graded: Graded,
  known: { weights: LabelWeights; forecasts: Forecasts | Missing; bestCut: number | null },
  settings: Settings,
): Profile {
  const { group } = graded;
  const { weights, forecasts, bestCut } = known;
  const { band } = findBand(dataset, group, weights, settings);
  const hasCurve = statesProbabilities(group.scale) && !("reason" in forecasts);
  return {
    kind: group.scale.kind,
    answers: countsOf(group).answers,
    band,
    decidedAlone: band.shares.passed + band.shares.failed,
    bestCut,
    curve: hasCurve
      ? reliabilityOf(group.scale.passing ? "pass" : "top-answer", forecasts, settings)
      : null,
    cost: costOf(group, band.shares.reviewed, settings.reviewCost),
    steadiness: steadinessOf(graded),
  };
}

function costOf({ answers }: Group, reviewed: number, reviewCost: number | undefined): Cost {
  const known = (column: Float64Array | null) =>
    column?.filter((value) => !Number.isNaN(value)) ?? new Float64Array();
  const costs = known(answers.costUsd);
  const usdPerDecision =
    costs.length > 0 ? costs.reduce((sum, cost) => sum + cost, 0) / costs.length : null;
  const latencies = known(answers.latencyMs);
  return {
    usdPerDecision,
    medianLatencyMs: quantileOf(latencies, 0.5),
    slowLatencyMs: quantileOf(latencies, 0.95),
    usdPerThousand:
      reviewCost === undefined ? null : 1000 * ((usdPerDecision ?? 0) + reviewed * reviewCost),
  };
}

/** Reorders the values. */
function quantileOf(values: Float64Array, share: number): number | null {
  if (values.length === 0) return null;
  const rank = Math.ceil(share * values.length) - 1;
  quickselect(values as unknown as number[], rank);
  return values[rank]!;
}

function steadinessOf({ group, decide }: Graded): Steadiness | null {
  const { items, answers } = group;
  const decisions = new DecisionCounts(group, decide ?? ((_, row) => answers.predicted[row]!));
  const flips = new MeanSums();
  let [spread, flipped] = [0, 0];
  for (let item = 0; item < items.length; item++) {
    if (runsOf(group, item) < 2 || decisions.read(item).runs < 2) continue;
    const count = items.count[item]!;
    flips.add(count, 1, decisions.flipChance, 1);
    if (decisions.counts.size > 1) flipped += count;
    spread += count * scoreDeviation(group, item);
  }
  if (flips.units === 0) return null;
  return {
    items: flips.units,
    spread: spread / flips.units,
    flipped,
    flipChance: flips.rateInterval(),
  };
}

function scoreDeviation({ items, answers }: Group, item: number): number {
  let [runs, mean, squares] = [0, 0, 0];
  for (let row = items.answerStart[item]!; row < items.answerStart[item + 1]!; row++) {
    if (isFailure(answers, row)) continue;
    const step = answers.score[row]! - mean;
    mean += step / ++runs;
    squares += step * (answers.score[row]! - mean);
  }
  return Math.sqrt(squares / (runs - 1));
}
