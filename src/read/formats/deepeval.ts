import { denoise } from "../../stats/denoise.js";
import { type ExportRow, type Format, type JsonObject, Skipped } from "./format.js";
import { objectOf, objectsOf, textOf } from "./json.js";
import { byCheck, distinctNames, ownId } from "./naming.js";

interface Measured {
  check: unknown;
  own: ExportRow;
  metric: JsonObject;
}

const LOWER_IS_BETTER = new Set<unknown>(["Bias", "Toxicity", "Hallucination", "Misuse"]);

/** A DeepEval test run. Its scores are ratios or rescaled ratings, never probabilities. */
export const deepeval: Format = {
  name: "deepeval",
  recognises: (run) => casesIn(run).some((testCase) => "metricsData" in testCase),
  open: () => ({ read: runRows }),
};

function casesIn(document: JsonObject): JsonObject[] {
  const run = objectOf(document.testRunData ?? document);
  return [...objectsOf(run.testCases), ...objectsOf(run.conversationalTestCases)];
}

function runRows(run: JsonObject): (ExportRow | Skipped)[] {
  const cases = casesIn(run);
  const metadata = cases.map((testCase) => testCase.metadata ?? testCase.additionalMetadata);
  const names = cases.map(({ name }, at) => ownId(metadata[at]) ?? textOf(name) ?? String(at));
  const items = distinctNames(names, (at) => `#${textOf(cases[at]!.order) ?? at}`);
  // The same metrics repeat under `trace`, which is not read.
  const measured = cases.flatMap(({ name, input, expectedOutput, metricsData }, at) => {
    const own = { item: items[at], name, input, expectedOutput, metadata: metadata[at] };
    return objectsOf(metricsData).map((metric) => ({ check: metric.name, own, metric }));
  });
  const unmeasured = cases.filter(({ metricsData }) => objectsOf(metricsData).length === 0);
  return [
    ...byCheck(measured).flatMap(checkRows),
    ...unmeasured.map(() => new Skipped("a test case with no metrics")),
  ];
}

function checkRows(entries: Measured[]): ExportRow[] {
  const flipped = lowerIsBetter(entries.map(({ metric }) => metric));
  return entries.map(({ check, own, metric }) => {
    const { score, evaluationModel: version, evaluationCost: cost_usd } = metric;
    const row = { ...own, check, grader: "deepeval", version, cost_usd, score };
    const error = textOf(metric.error);
    if (error !== undefined) return { ...row, error };
    return { ...row, rating: flipped && typeof score === "number" ? denoise(1 - score) : score };
  });
}

/** Direction differs between versions and custom metrics, so the verdicts outrank the name. */
function lowerIsBetter(metrics: JsonObject[]): boolean {
  let evidence = 0;
  for (const { score, threshold, success, error } of metrics) {
    if (typeof score !== "number" || typeof threshold !== "number" || score === threshold) continue;
    if (typeof success === "boolean" && !error) evidence += success === score < threshold ? 1 : -1;
  }
  return evidence === 0 ? LOWER_IS_BETTER.has(metrics[0]!.name) : evidence > 0;
}
