import { quote } from "../../model/errors.js";
import { malformed } from "../fields/invalid.js";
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
