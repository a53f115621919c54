import type { GateResult } from "../../model/gate-result.js";
import type { Spreadsheet } from "../spreadsheet.js";

const KEYS = ["check", "decision", "reason", "score", "provisional", "why"] as const;

/** One row per item and check. */
export function gateTable({ items }: GateResult): Spreadsheet {
  return {
    columns: ["item", "item_decision", "audit", ...KEYS],
    rows: items.flatMap(({ item, decision, audit, checks }) =>
      checks.map((check) => [item, decision, audit, ...KEYS.map((key) => check[key])]),
    ),
  };
}
