import type { CheckDrift, Drift, GraderDrift } from "../../analysis/drift/types.js";
import { sliceName } from "../format.js";

const OF_CHECK = [
  "check",
  "slice",
  "grader",
  "drifted",
  "status",
  "cause",
  "findings",
  "labelSources",
];
const OF_CHANGE = [
  "measure",
  "on",
  "from",
  "to",
  "items",
  "before",
  "after",
  "difference",
  "low",
  "high",
  "pValue",
  "outcome",
  "alarm",
];

/** One row per change, or one for a check that has none. The test over all checks has no `check`. */
export function driftTable({ checks, overall }: Drift): { columns: string[]; rows: unknown[][] } {
  return { columns: [...OF_CHECK, ...OF_CHANGE], rows: [...checks, ...overall].flatMap(rowsOf) };
}

function rowsOf(result: GraderDrift & Partial<CheckDrift>): unknown[][] {
  const {
    check = null,
    slice,
    grader,
    drifted,
    status,
    cause,
    periods,
    findings = [],
    labelSources = [],
  } = result;
  const codes = findings.map(({ code }) => code).join(", ");
  const own = [
    check,
    slice ? sliceName(slice) : null,
    grader,
    drifted,
    status,
    cause,
    codes,
    labelSources.join(", "),
  ];
  if (result.changes.length === 0) return [[...own, ...OF_CHANGE.map(() => null)]];
  return result.changes.map(
    ({ measure, on, from, to, items, before, after, difference, pValue, outcome, alarm }) => [
      ...own,
      ...[measure, on, periods[from]!.name, periods[to]!.name, items, before, after],
      ...[difference.value, difference.low, difference.high, pValue, outcome, alarm],
    ],
  );
}
