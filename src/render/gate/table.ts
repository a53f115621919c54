import type { GateResult } from "../../model/gate-result.js";

const KEYS = ["check", "decision", "reason", "score", "provisional", "why"] as const;

/** One row per item and check. */
export function gateTable({ items }: GateResult): { columns: string[]; rows: unknown[][] } {
  return {
    columns: ["item", "item_decision", "audit", ...KEYS],
    rows: items.flatMap(({ item, decision, audit, checks }) =>
      checks.map((check) => [item, decision, audit, ...KEYS.map((key) => check[key])]),
    ),
  };
}
