import type { Warning } from "../model/errors.js";
import type { GradedRow } from "./rows.js";

export interface GradeResult {
  /**
   * `complete`: every item has an answer or a recorded failure. `unverified`: the grader gave no
   * response, so earlier answers may be of another version than today's.
   */
  status: "complete" | "dry-run" | "interrupted" | "cost-cap" | "unverified";
  grader: string;
  /** Where requests go. Null for a command or a function. */
  baseUrl: string | null;
  /** The versions that answered in this run. */
  versions: (string | null)[];
  items: number;
  checks: { check: string; rubric: string }[];
  repeat: number;
  /** Requests sent, retries included. In a dry run, the most that are needed, without retries. */
  requests: number;
  /** In a dry run: the requests needed if earlier answers prove to be of today's version. */
  fewestRequests: number | null;
  /** Counts of answers: given in this run, failed in it, kept from earlier ones, and still lacking. */
  answered: number;
  failed: number;
  reused: number;
  remaining: number;
  /** This run's failures by reason, commonest first. */
  failures: { reason: string; count: number }[];
  inputTokens: number;
  outputTokens: number;
  /** Null without a price. In a dry run, a guess from the size of the requests. */
  costUsd: number | null;
  warnings: Warning[];
  /** Every row of the output, earlier versions' included. */
  rows: GradedRow[];
}

export function failuresByReason(rows: GradedRow[]): GradeResult["failures"] {
  const counts = new Map<string, number>();
  for (const { error } of rows)
    if (error !== undefined) counts.set(error, (counts.get(error) ?? 0) + 1);
  return Array.from(counts, ([reason, count]) => ({ reason, count })).sort(
    (a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1),
  );
}
