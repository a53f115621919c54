import type { GroupReport, Metrics } from "../../analysis/report/types.js";
import type { Block, Cell } from "../document.js";
import {
  decimal,
  type Format,
  listOf,
  percent,
  plural,
  rangeOf,
  sentence,
  threeDecimals,
} from "../format.js";

type Description = [label: string, meaning: string, format?: Format];

/** Every metric, in the order shown. */
const METRICS: Record<keyof Metrics, Description> = {
  agreement: ["Agreement", "How often the answer is the label", percent],
  kappa: ["Kappa", "Agreement beyond chance: 0 is none, 1 is perfect", decimal],
  weightedKappa: ["Weighted kappa", "The same, with near misses costing less", decimal],
  missed: ["Bad items missed", "By the grader's own answer, before any band", percent],
  blocked: ["Good items blocked", "By the grader's own answer, before any band", percent],
  passRate: ["Good items", "The share of all items that would be labelled good", percent],
  auroc: ["AUROC", "How well scores rank items: 0.5 is chance, 1 is perfect"],
  ece: ["ECE", "The mean gap between stated and observed"],
  topLabelEce: ["Top-label ECE", "The same, for the answer given"],
  passEce: ["ECE of the score", "The same, for the probability of passing"],
  classwiseEce: ["Classwise ECE", "The same, averaged over every class"],
  smoothEce: ["Smooth ECE", "The same, without bins"],
  mce: ["MCE", "The largest gap in any bin"],
  slope: ["Slope", "1 if calibrated; under 1 is over-confident", decimal],
  intercept: ["Intercept", "0 if calibrated", decimal],
  brier: ["Brier score", "The mean squared error; lower is better"],
  miscalibration: ["Miscalibration", "The part of Brier that recalibrating would remove"],
  discrimination: ["Discrimination", "What telling items apart takes off Brier"],
  uncertainty: ["Uncertainty", "The Brier of always saying the base rate"],
  brierSkill: ["Brier skill", "0 is no better than the base rate, 1 is perfect", decimal],
  logLoss: ["Log loss", "Punishes sure mistakes; lower is better"],
  rankedProbabilityScore: ["Ranked probability score", "Brier for ordered levels; lower is better"],
  levelMae: ["Mean level error", "From the expected level to the label", decimal],
  levelRmse: ["Root mean square level error", "The same, with large misses costing more", decimal],
  levelCorrelation: ["Level correlation", "Of the expected level with the label", decimal],
};

export const METRIC_NAMES = Object.keys(METRICS) as (keyof Metrics)[];

/** A reader looks for these, so their absence is explained. Others may simply not apply. */
const EXPECTED: (keyof Metrics)[] = ["agreement", "kappa", "auroc", "ece", "brier", "logLoss"];

export function metricsDetails({ metrics }: GroupReport): Block[] {
  const rows = METRIC_NAMES.flatMap((name) => metricRows(metrics[name], METRICS[name]));
  if (rows.length === 0) return [];
  const columns = [
    { label: "Figure" },
    { label: "Value", numeric: true },
    { label: "95% interval", numeric: true },
  ];
  const blocks: Block[] = [{ type: "table", columns, rows }, ...absences(metrics)];
  return [{ type: "details", title: "All figures", blocks }];
}

function metricRows(metric: Metrics[keyof Metrics], description: Description): Cell[][] {
  if (metric.value === null) return [];
  const [label, meaning, format = threeDecimals] = description;
  const floor = "floor" in metric ? `; noise alone gives ${format(metric.floor)}` : "";
  const clipped =
    "clipped" in metric && metric.clipped > 0
      ? `; ${plural(metric.clipped, "answer")} gave the label no chance`
      : "";
  return [
    [
      { text: label, detail: meaning + floor + clipped },
      format(metric.value),
      rangeOf(metric, format),
    ],
  ];
}

function absences(metrics: Metrics): Block[] {
  const labelsByReason = new Map<string, string[]>();
  for (const name of EXPECTED) {
    const metric = metrics[name];
    if (metric.value !== null) continue;
    labelsByReason.set(metric.reason, [
      ...(labelsByReason.get(metric.reason) ?? []),
      METRICS[name][0],
    ]);
  }
  return [...labelsByReason].map(([reason, labels]) => {
    return {
      type: "paragraph",
      muted: true,
      text: `Not given: ${listOf(labels)}. ${sentence(reason)}`,
    };
  });
}
