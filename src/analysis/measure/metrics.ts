import type { Binning } from "../../stats/bins.js";
import type { Missing } from "../../stats/estimate.js";
import type { Metrics } from "../report/types.js";
import { agreementMetrics, errorMetrics, rankingMetric } from "./agreement.js";
import { levelMetrics, rankedProbabilityScore } from "./levels.js";
import { probabilityMetrics, whyNoProbabilities } from "./probability.js";
import type { Questions } from "./questions.js";

/** Every metric withheld for one reason. This also fixes their order in the JSON. */
export function withheld(reason: Missing): Metrics {
  return {
    ece: reason,
    mce: reason,
    smoothEce: reason,
    topLabelEce: reason,
    classwiseEce: reason,
    passEce: reason,
    slope: reason,
    intercept: reason,
    brier: reason,
    miscalibration: reason,
    discrimination: reason,
    uncertainty: reason,
    brierSkill: reason,
    logLoss: reason,
    auroc: reason,
    agreement: reason,
    kappa: reason,
    missed: reason,
    blocked: reason,
    passRate: reason,
    rankedProbabilityScore: reason,
    weightedKappa: reason,
    levelMae: reason,
    levelRmse: reason,
    levelCorrelation: reason,
  };
}

/** Every figure that labelled answers give. `passRate` needs the unlabelled too, and is added later. */
export function metricsOf(questions: Questions, binning: Binning): Metrics {
  return {
    ...withheld(whyNoProbabilities(questions.group.scale)),
    ...probabilityMetrics(questions, binning),
    auroc: rankingMetric(questions),
    ...agreementMetrics(questions),
    ...errorMetrics(questions),
    rankedProbabilityScore: rankedProbabilityScore(questions),
    ...levelMetrics(questions),
  };
}
