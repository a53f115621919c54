import type { CheckDecision, Decision } from "./decide.js";
import type { Warning } from "./errors.js";
import type { Reading } from "./reading.js";

export interface GateResult {
  /** The worst of the items' decisions. In shadow mode, what it would have been. */
  decision: Decision;
  shadow: boolean;
  counts: Record<Decision, number>;
  /** Rows that could not be read or traced to an item. While there are any, the gate does not pass. */
  unreadRows: number;
  /** Checks that wait for a label: to settle a review, or only for the audit. */
  waiting: { review: number; audit: number };
  /** By name. */
  items: GatedItem[];
  reading: Reading;
  warnings: Warning[];
}

export interface GatedItem {
  /** Null for a row that came without an `item`. */
  item: string | null;
  decision: Decision;
  /** In the random audit sample, which blocks nothing. */
  audit: boolean;
  /** The policy's checks, then any others that were answered. */
  checks: CheckDecision[];
}
