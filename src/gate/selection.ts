import type { Dataset, Group } from "../model/dataset.js";
import { InputError, quote } from "../model/errors.js";
import { isGraded, type PolicyCheck } from "../model/policy.js";
import { fieldNamed, plainName } from "../read/fields/names.js";
import type { Condition } from "../read/fields/rows.js";
import { textOf } from "../read/fields/words.js";

/**
 * What `--where` means to the gate. Dropping rows, as other commands do, would let an item pass
 * because its failing row was gone. So a condition on who answered picks among answers and leaves
 * every item in; any other picks whole items, with all of their answers.
 */
export interface Selection {
  wantsGroup(group: Group, rule: PolicyCheck | undefined): boolean;
  wantsItemOf(group: Group, row: number): boolean;
}

const KEY_FIELDS = ["check", "grader", "version", "rubric"] as const;

export function selectionOf(
  { groups, reading }: Dataset,
  conditions: readonly Condition[],
): Selection {
  const fieldOf = (column: string) =>
    KEY_FIELDS.find(
      (field) =>
        fieldNamed(column) === field ||
        reading.sources.some(({ fields }) => plainName(fields[field] ?? "") === plainName(column)),
    );
  const placed = conditions.map((condition) => ({
    condition,
    field: fieldOf(condition.column),
  }));
  const onItems = placed
    .filter(({ field }) => field === undefined)
    .map(({ condition }) => condition);
  for (const { column } of onItems) {
    if (groups.some(({ answers }) => answers.extra?.has(column))) continue;
    throw new InputError(
      `--where names ${quote(column)}, but there is no such column.`,
      "Check its spelling.",
    );
  }
  return {
    wantsGroup: ({ key }, rule) =>
      (rule !== undefined && !isGraded(rule)) ||
      placed.every(
        ({ field, condition }) => field === undefined || condition.test(key[field] ?? ""),
      ),
    wantsItemOf: ({ answers }, row) =>
      onItems.every((condition) => {
        const text = textOf(answers.extra?.get(condition.column)?.[row]);
        // A row that does not say is gated, not let off.
        return text === "" || condition.test(text);
      }),
  };
}
