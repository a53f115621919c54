import type { CheckComparison, ComparedMetrics, Comparison } from "../../analysis/compare/types.js";
import { type Field, sliceCell, type Spreadsheet, spreadsheetOf } from "../spreadsheet.js";

type CheckField = Field<CheckComparison>;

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

const FIELDS: CheckField[] = [
  ["check", ({ check }) => check],
  ["slice", ({ slice }) => sliceCell(slice)],
  ...SIDES.map((side): CheckField => [side, (result) => result[side].name]),
  ...(["verdict", "grounds", "labelsNeeded"] as const).map(
    (key): CheckField => [key, (result) => result[key]],
  ),
  ...(["paired", "labelled", "onlyBaseline", "onlyCandidate"] as const).map(
    (key): CheckField => [key, ({ items }) => items[key]],
  ),
  ["labelSources", ({ evidence }) => evidence?.labelSources.join(", ")],
  ...(["failBelow", "passAt", "acceptAt"] as const).map(
    (key): CheckField => [key, ({ evidence }) => evidence?.candidate.band[key]],
  ),
  ...METRICS.flatMap((name): CheckField[] => [
    ...SIDES.map(
      (side): CheckField => [
        `${name}.${side}`,
        ({ evidence }) => evidence?.metrics[name][side].value,
      ],
    ),
    ...(["value", "low", "high"] as const).map(
      (part): CheckField => [
        `${name}.${part === "value" ? "difference" : part}`,
        ({ evidence }) => {
          const difference = evidence?.metrics[name].difference;
          return difference?.value === null ? null : difference?.[part];
        },
      ],
    ),
  ]),
  ...SIDES.flatMap((side): CheckField[] => [
    [`decidedAlone.${side}`, ({ evidence }) => evidence?.[side].decidedAlone],
    ...(["usdPerDecision", "usdPerThousand", "medianLatencyMs"] as const).map(
      (key): CheckField => [`${key}.${side}`, ({ evidence }) => evidence?.[side].cost[key]],
    ),
  ]),
];

/** One row per check and candidate. */
export function compareTable({ checks }: Comparison): Spreadsheet {
  return spreadsheetOf(checks, FIELDS);
}
