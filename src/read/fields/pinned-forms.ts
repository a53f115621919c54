import type { ReadRequest } from "../request.js";
import type { Part } from "./graders.js";
import { has } from "./layout.js";
import { DEFAULT_CHECK } from "./names.js";
import type { Plan } from "./plan.js";
import { type Cells, rowsWith } from "./rows.js";

/** Splits rows by the way that their check's numbers were written when its scale was pinned. */
export function byPinnedForm(
  part: Part,
  plan: Plan,
  read: ReadonlyMap<string, Cells | undefined>,
  scales: ReadRequest["scales"],
): Part[] {
  const forms = new Set(
    [...(scales?.values() ?? [])].flatMap(({ readAs }) => readAs?.numbers ?? []),
  );
  // Rows that state their kind, as `convert` writes them, hold plain probabilities.
  if (forms.size === 0 || has(plan, "kind")) return [part];
  const formOf = (check?: string) => scales!.get(check || DEFAULT_CHECK)?.readAs?.numbers;
  const named = plan.constants.get("check");
  const checks = named === undefined ? read.get(plan.columns.get("check")?.[0] ?? "") : undefined;
  if (checks === undefined) return [{ ...part, numberForm: formOf(named) }];
  return [...forms, undefined].map((numberForm) => ({
    ...part,
    numberForm,
    rows: rowsWith(checks, part.rows, (check) => formOf(check) === numberForm),
  }));
}
