import { quote } from "../../model/errors.js";
import { hashText } from "../../stats/random.js";
import { malformed } from "../fields/invalid.js";
import { GAP_MARKS } from "../fields/words.js";
import { type Context, ERRED, rejectRow, type Table } from "../table/table.js";

/**
 * Stops at an answer whose check or grader is empty where others in its file have one. As a group
 * of its own, it would quietly go missing from the group that it most likely belongs to.
 */
export function rejectGaps(table: Table, skipInvalid: boolean): void {
  const faults = (["check", "grader"] as const).flatMap((field) => gapsIn(table.contexts, field));
  // The gate keeps such an answer as it is, and sends its item to review.
  if (faults.length === 0 || table.malformedFails) return;
  const problems = new Map(faults);
  for (let row = 0; row < table.length; row++) {
    const problem = problems.get(table.context[row]!);
    // A label or a failed call needs no grader.
    if (problem === undefined || (table.holds[row]! & ~ERRED) === 0) continue;
    if (!skipInvalid) throw malformed(problem, "Fill it in", table.placeOf(row));
    rejectRow(table, row);
  }
}

/**
 * `NA` may be an item's name, or R's mark for none. It stands as a name unless that would merge
 * rows which no run or rater tells apart.
 */
export function rejectMergedGaps(table: Table, skipInvalid: boolean): void {
  const { items, item, context, texts } = table;
  if (items.count === table.length) return;
  const hashes = new Set(GAP_MARKS.map((mark) => hashText(mark)));
  const marks = new Set<number>();
  for (let id = 0; id < items.count; id++)
    if (hashes.has(items.hash[id]!) && GAP_MARKS.includes(items.nameOf(id)!)) marks.add(id);
  if (marks.size === 0) return;
  const firstRows = new Map<string, number>();
  for (let row = 0; row < table.length; row++) {
    if (!marks.has(item[row]!)) continue;
    const key = [item[row], context[row], texts.run.codes?.[row], texts.rater.codes?.[row]].join();
    const first = firstRows.get(key);
    if (first === undefined) firstRows.set(key, row);
    else if (skipInvalid) for (const one of [first, row]) rejectRow(table, one);
    else
      throw malformed(
        `Several rows have the item ${quote(items.nameOf(item[row]!))}, which may mean that they have none.`,
        'Empty those cells (in R, write with na = ""), or rename the item if it is one',
        table.placeOf(row),
      );
  }
}

function gapsIn(contexts: readonly Context[], field: "check" | "grader"): [number, string][] {
  // One check may well have no grader, as when a program decides it.
  const peers = ({ file, check }: Context) =>
    JSON.stringify([file.role, file.input, file.origin.name, field === "grader" && check]);
  const named = new Map(
    contexts.filter((one) => one[field] !== "").map((one) => [peers(one), one[field]]),
  );
  return contexts.flatMap((context, code) => {
    const other =
      context[field] === "" && !context.file.origin.standard && named.get(peers(context));
    return other
      ? [[code, `This answer has no ${field}, though others have ${quote(other)}.`]]
      : [];
  });
}
