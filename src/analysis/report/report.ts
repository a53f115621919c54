import type { Dataset, Group } from "../../model/dataset.js";
import { type ReportOptions, reportOptions } from "../../model/options/report.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { reportProgress } from "../../model/progress.js";
import { readDataset } from "../../read/dataset.js";
import type { Input } from "../../read/input.js";
import type { Missing } from "../../stats/estimate.js";
import { findBand } from "../band/band.js";
import { confusionOf } from "../measure/agreement.js";
import { countsOf } from "../measure/counts.js";
import { metricsOf, withheld } from "../measure/metrics.js";
import { observe } from "../measure/observations.js";
import { type Questions, questionsOf } from "../measure/questions.js";
import { reasons, whyUnweighted } from "../measure/reasons.js";
import { unusedSettings } from "../measure/unused-settings.js";
import { passRate } from "../sampling/pass-rate.js";
import type { LabelWeights } from "../sampling/types.js";
import { labelWeights } from "../sampling/weights.js";
import { confidenceOf } from "./confidence.js";
import { ratersOf } from "./raters.js";
import type { GroupReport, Report } from "./types.js";
import { judgeCalibration } from "./verdict.js";

/**
 * Calibration, confidence and a band, for each check, grader and version.
 *
 * @example
 * const { groups } = await report([{ item: "a", probability: 0.9, label: "yes" }]);
 */
export async function report(input: Input, options: ReportOptions = {}): Promise<Report> {
  // A bad setting is refused before a long read.
  resolveOptions(reportOptions, options);
  const dataset = await readDataset(input, options);
  const groups = dataset.groups.map((group, done) => {
    reportProgress("Measuring groups", done, dataset.groups.length);
    return reportGroup(dataset, group, options);
  });
  const warnings = [...dataset.warnings, ...unusedSettings(dataset, options)];
  return { groups, reading: dataset.reading, warnings };
}

function reportGroup(dataset: Dataset, group: Group, options: ReportOptions): GroupReport {
  const settings = resolveOptions(reportOptions, options, group.key.check);
  const weights = labelWeights(group, settings);
  const labelled = labelledQuestions(group, weights);
  const questions = "reason" in labelled ? null : labelled;
  const metrics = "reason" in labelled ? withheld(labelled) : metricsOf(labelled, settings);
  const judged = questions && judgeCalibration(questions, metrics, settings);
  const { band, scores } = findBand(dataset, group, weights, settings);
  return {
    ...group.key,
    kind: group.scale.kind,
    classes: group.scale.classes,
    passing: group.scale.passing,
    ...countsOf(group),
    labelSources: group.labelSources,
    sampling: weights.sampling,
    verdict: judged?.verdict ?? "not-measured",
    metrics: { ...metrics, passRate: passRate(group, weights) },
    calibration: judged?.calibration ?? null,
    confusion: questions && confusionOf(questions),
    confidence: confidenceOf(dataset, group, labelled),
    band,
    scores,
    raters: ratersOf(dataset, group, weights.weight),
  };
}

function labelledQuestions(group: Group, { sampling, weight }: LabelWeights): Questions | Missing {
  if (weight === null) return whyUnweighted(sampling);
  const observations = observe(group, weight);
  return observations.clusters.length === 0 ? reasons.noAnswers : questionsOf(observations);
}
