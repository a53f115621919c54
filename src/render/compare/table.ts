import type { CheckComparison, ComparedMetrics, Comparison } from "../../analysis/compare/types.js";
import { sliceName } from "../format.js";

type Value = string | number | boolean | null;
type Field = [column: string, read: (result: CheckComparison) => Value | undefined];

const METRICS: (keyof ComparedMetrics)[] = [
  "agreement",
  "missed",
  "blocked",
  "agreementAtCut",
  "brier",
  "ece",
  "auroc",
  "failures",
];
const SIDES = ["baseline", "candidate"] as const;

const FIELDS: Field[] = [
  ["check", ({ check }) => check],
  ["slice", ({ slice }) => slice && sliceName(slice)],
  ...SIDES.map((side): Field => [side, (result) => result[side].name]),
  ...(["verdict", "grounds", "labelsNeeded"] as const).map(
    (key): Field => [key, (result) => result[key]],
  ),
  ...(["paired", "labelled", "onlyBaseline", "onlyCandidate"] as const).map(
    (key): Field => [key, ({ items }) => items[key]],
  ),
  ["labelSources", ({ evidence }) => evidence?.labelSources.join(", ")],
  ...(["failBelow", "passAt", "acceptAt"] as const).map(
    (key): Field => [key, ({ evidence }) => evidence?.candidate.band[key]],
  ),
  ...METRICS.flatMap((name): Field[] => [
    ...SIDES.map(
      (side): Field => [`${name}.${side}`, ({ evidence }) => evidence?.metrics[name][side].value],
    ),
    ...(["value", "low", "high"] as const).map(
      (part): Field => [
        `${name}.${part === "value" ? "difference" : part}`,
        ({ evidence }) => {
          const difference = evidence?.metrics[name].difference;
          return difference?.value === null ? null : difference?.[part];
        },
      ],
    ),
  ]),
  ...SIDES.flatMap((side): Field[] => [
    [`decidedAlone.${side}`, ({ evidence }) => evidence?.[side].decidedAlone],
    ...(["usdPerDecision", "usdPerThousand", "medianLatencyMs"] as const).map(
      (key): Field => [`${key}.${side}`, ({ evidence }) => evidence?.[side].cost[key]],
    ),
  ]),
];

/** One row per check and candidate, unrounded, with the same columns whatever the input. */
export function compareTable({ checks }: Comparison): { columns: string[]; rows: Value[][] } {
  return {
    columns: FIELDS.map(([column]) => column),
    rows: checks.map((result) => FIELDS.map(([, read]) => read(result) ?? null)),
  };
}
