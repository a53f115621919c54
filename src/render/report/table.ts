import type { GroupReport, Report } from "../../analysis/report/types.js";
import type { Estimate } from "../../stats/estimate.js";
import { METRIC_NAMES } from "./metrics.js";

type Value = string | number | boolean | null;
type Field = [column: string, read: (group: GroupReport) => Value];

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

const FIELDS: Field[] = [
  ...(["check", "grader", "version", "rubric"] as const).map(own),
  [
    "slice",
    ({ slice }) =>
      slice &&
      Object.entries(slice)
        .map((pair) => pair.join("="))
        .join(", "),
  ],
  ...(["kind", "items", "labelled", "failures", "verdict"] as const).map(own),
  ["labelSources", ({ labelSources }) => labelSources.join(", ")],
  ["sampling", ({ sampling }) => sampling.method],
  ...(["failBelow", "passAt", "acceptAt"] as const).map(
    (key): Field => [key, ({ band }) => band[key]],
  ),
  ["shareFailed", ({ band }) => band.shares.failed],
  ["shareReviewed", ({ band }) => band.shares.reviewed],
  ["sharePassed", ({ band }) => (band.accept === null ? band.shares.passed : null)],
  ["shareAccepted", ({ band }) => (band.accept === null ? null : band.shares.passed)],
  ...estimateFields("band.missed", ({ band }) => band.missed),
  ...(["fail", "pass", "accept"] as const).flatMap((side) =>
    SIDE_KEYS.map((key): Field => [`${side}.${key}`, ({ band }) => band[side]?.[key] ?? null]),
  ),
  ["ece.floor", ({ metrics: { ece } }) => (ece.value === null ? null : ece.floor)],
  ...METRIC_NAMES.flatMap((name) => estimateFields(name, ({ metrics }) => metrics[name])),
];

/** One row per group, unrounded, with the same columns whatever the input. */
export function reportTable({ groups }: Report): { columns: string[]; rows: Value[][] } {
  return {
    columns: FIELDS.map(([column]) => column),
    rows: groups.map((group) => FIELDS.map(([, read]) => read(group))),
  };
}

type PlainKey = {
  [Key in keyof GroupReport]: GroupReport[Key] extends Value ? Key : never;
}[keyof GroupReport];

function own(key: PlainKey): Field {
  return [key, (group) => group[key]];
}

function estimateFields(name: string, read: (group: GroupReport) => Estimate): Field[] {
  return (["value", "low", "high"] as const).map((part) => [
    part === "value" ? name : `${name}.${part}`,
    (group) => {
      const estimate = read(group);
      return estimate.value === null ? null : estimate[part];
    },
  ]);
}
