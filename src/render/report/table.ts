import type { GroupReport, Report } from "../../analysis/report/types.js";
import type { Estimate } from "../../stats/estimate.js";
import { type Field, sliceCell, type Spreadsheet, spreadsheetOf } from "../spreadsheet.js";
import { METRIC_NAMES } from "./metrics.js";

type GroupField = Field<GroupReport>;

const SIDE_KEYS = [
  "status",
  "line",
  "items",
  "errors",
  "bound",
  "target",
  "labelsNeeded",
  "tooWeak",
] as const;

const FIELDS: GroupField[] = [
  ...(["check", "grader", "version", "rubric"] as const).map(own),
  ["slice", ({ slice }) => sliceCell(slice)],
  ...(["kind", "items", "labelled", "failures", "verdict"] as const).map(own),
  ["labelSources", ({ labelSources }) => labelSources.join(", ")],
  ["sampling", ({ sampling }) => sampling.method],
  ...(["failBelow", "passAt", "acceptAt"] as const).map(
    (key): GroupField => [key, ({ band }) => band[key]],
  ),
  ["shareFailed", ({ band }) => band.shares.failed],
  ["shareReviewed", ({ band }) => band.shares.reviewed],
  ["sharePassed", ({ band }) => (band.accept === null ? band.shares.passed : null)],
  ["shareAccepted", ({ band }) => (band.accept === null ? null : band.shares.passed)],
  ...estimateFields("band.missed", ({ band }) => band.missed),
  ...(["fail", "pass", "accept"] as const).flatMap((side) =>
    SIDE_KEYS.map((key): GroupField => [`${side}.${key}`, ({ band }) => band[side]?.[key] ?? null]),
  ),
  ["ece.floor", ({ metrics: { ece } }) => (ece.value === null ? null : ece.floor)],
  ...METRIC_NAMES.flatMap((name) => estimateFields(name, ({ metrics }) => metrics[name])),
];

/** One row per group. */
export function reportTable({ groups }: Report): Spreadsheet {
  return spreadsheetOf(groups, FIELDS);
}

function own(key: keyof GroupReport): GroupField {
  return [key, (group) => group[key]];
}

function estimateFields(name: string, read: (group: GroupReport) => Estimate): GroupField[] {
  return (["value", "low", "high"] as const).map((part) => [
    part === "value" ? name : `${name}.${part}`,
    (group) => {
      const estimate = read(group);
      return estimate.value === null ? null : estimate[part];
    },
  ]);
}
