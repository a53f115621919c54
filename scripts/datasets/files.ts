import { toCsv } from "../../src/render/csv.js";
import { drawNormal } from "../../src/stats/random.js";
import { changeRows } from "./changes.js";
import { navigationFile } from "./navigation.js";
import { drawAnswer, drawEvidence, drawLabel, streamFor } from "./simulate.js";
import { type Check, CHECKS, type Grader, GRADERS } from "./suite.js";

const ITEMS = 400;
const RATERS = ["sim-a", "sim-b", "sim-c"];
/** Every so many items, all the raters label it. */
const OVERLAP_EVERY = 8;
const AREAS = ["api", "web"];
const START = Date.UTC(2026, 0, 5, 9);
const MS_BETWEEN_ITEMS = 200 * 60_000;

const ANSWER_COLUMNS = ["item", "check", "grader", "version", "probability", "probabilities"];
const CHANGE_COLUMNS = [...ANSWER_COLUMNS, "predicted", "state"];
const COLUMNS = [
  ...ANSWER_COLUMNS,
  "label",
  "rater",
  "label_source",
  "area",
  "time",
  "latency_ms",
  "cost_usd",
];

/** The text of every simulated file, by name. */
export function datasetFiles(): Map<string, string> {
  const files = GRADERS.map((grader) => [grader.file, toCsv(COLUMNS, graderRows(grader))] as const);
  return new Map([
    ...files,
    ["navigation.jsonl", navigationFile()],
    ["release-gate-new.csv", toCsv(CHANGE_COLUMNS, changeRows())],
  ]);
}

function graderRows(grader: Grader): unknown[][] {
  return Array.from({ length: ITEMS }, (_, index) =>
    CHECKS.flatMap((check) => answerRows(grader, check, index)),
  ).flat();
}

/** One answer, on a row for each rater who labelled its item. */
function answerRows(grader: Grader, check: Check, index: number): unknown[][] {
  const item = `pr-${1001 + index}`;
  const evidence = drawEvidence(check, item);
  const call = streamFor("call", grader.name, grader.version, check.name, item);
  const failed = call() < grader.failureRate;
  const answer = failed ? [null, null] : answerCells(drawAnswer(grader, check, item, evidence));
  const size = Math.exp(0.3 * drawNormal(call));
  const circumstances = [
    AREAS[Math.floor(streamFor("area", item)() * AREAS.length)],
    new Date(START + index * MS_BETWEEN_ITEMS).toISOString().replace(".000", ""),
    Math.round(grader.latencyMs * size),
    Number((grader.costUsd * size).toPrecision(2)),
  ];
  const raters = index % OVERLAP_EVERY === 0 ? RATERS : [RATERS[index % RATERS.length]!];
  return raters.map((rater) => [
    item,
    check.name,
    grader.name,
    grader.version,
    ...answer,
    drawLabel(check, evidence, streamFor(rater, check.name, item)),
    rater,
    "simulated",
    ...circumstances,
  ]);
}

function answerCells(distribution: number[]): unknown[] {
  return distribution.length === 2 ? [distribution[1], null] : [null, distribution];
}
