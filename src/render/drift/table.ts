import type { CheckDrift, Drift, GraderDrift } from "../../analysis/drift/types.js";
import { sliceCell, type Spreadsheet } from "../spreadsheet.js";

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
export function driftTable({ checks, overall }: Drift): Spreadsheet {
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
    sliceCell(slice),
    grader,
    drifted,
    status,
    cause,
    codes,
    labelSources.join(", "),
  ];
  if (result.changes.length === 0) return [[...own, ...OF_CHANGE.map(() => null)]];
  return result.changes.map((change) => {
    const [from, to] = [change.from, change.to].map((at) => periods[at]!.name);
    const { value: difference, low, high } = change.difference;
    const cells: Record<string, unknown> = { ...change, from, to, difference, low, high };
    return [...own, ...OF_CHANGE.map((column) => cells[column])];
  });
}
