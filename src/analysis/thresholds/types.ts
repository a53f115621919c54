import type { Warning } from "../../model/errors.js";
import type { Policy } from "../../model/policy.js";
import type { Reading } from "../../model/reading.js";
import type { Band } from "../band/types.js";

/** A new policy, with all that there is to say about it. */
export interface PolicyDraft {
  policy: Policy;
  /** The checks that were fitted to this input. */
  bands: Map<string, Band>;
  /** Checks of the earlier policy that this input has no answers for. They stay as they were. */
  kept: string[];
  /** Null if there was no earlier policy. */
  changes: PolicyChange[] | null;
  reading: Reading;
  warnings: Warning[];
}

/** A line, a pin, a target or a list of names. */
export type Term = string | number | string[] | null;

export type PolicyChange = { check: string } & (
  | { added: true }
  | { key: string; from: Term; to: Term }
);
