import type { PolicyDraft } from "../../analysis/thresholds/types.js";
import { isGraded } from "../../model/policy.js";
import type { Spreadsheet } from "../spreadsheet.js";

const KEYS = [
  "failBelow",
  "passAt",
  "acceptAt",
  "provisional",
  "grader",
  "version",
  "rubric",
] as const;

/** One row per check. */
export function thresholdsTable({ policy }: PolicyDraft): Spreadsheet {
  const rows = Object.entries(policy.checks).map(([name, check]) =>
    isGraded(check)
      ? [name, check.scale?.kind, ...KEYS.map((key) => check[key])]
      : [name, check.type, ...KEYS.map(() => null)],
  );
  return { columns: ["check", "kind", ...KEYS], rows };
}
