import { InputError } from "../../model/errors.js";
import { type JsonObject, Skipped } from "./format.js";
import { isMissing, textOf } from "./json.js";
import { ownId } from "./naming.js";
import { isGraderError } from "./promptfoo-assertion.js";
import { type PromptfooTest, ratingRow } from "./promptfoo-tests.js";

const METRIC = "Metric: ";

export function isPromptfooTable(record: JsonObject): boolean {
  return "Status" in record && "Named Scores" in record && "Grader Reason" in record;
}

/** A row of promptfoo's CSV. It keeps only rounded scores, so each is read as a rating. */
export function tableTest(record: JsonObject, position: number, role: string): PromptfooTest {
  const columns = Object.keys(record);
  if (columns.filter((column) => /^\[.+\] /.test(column)).length > 1) {
    throw new InputError(
      "This promptfoo table holds several prompts under the same column names.",
      "Export JSON instead: promptfoo export eval latest -o results.json",
    );
  }
  const reason = textOf(record["Grader Reason"]) ?? "";
  const rated = reason.startsWith("Manual result");
  const human = rated ? textOf(record.Status)?.toLowerCase() : undefined;
  // One reason serves the whole row, and a rating overwrites it: any 0 beside it may be an error.
  const zeroIsError = rated || isGraderError(reason);
  const own = { vars: record, description: record.Description, human };

  const metrics = columns.filter((column) => column.startsWith(METRIC));
  const rows: PromptfooTest["rows"] = metrics.flatMap((column) => {
    const score = record[column];
    const row = { ...own, check: column.slice(METRIC.length), score };
    const ungraded = isMissing(score) && record.Status === "ERROR";
    if (isMissing(score) && !ungraded) return [];
    const failed = ungraded || (zeroIsError && Number(score) === 0);
    return [failed ? { ...row, error: reason || "not graded" } : { ...row, rating: score }];
  });
  if (rows.length === 0) rows.push(new Skipped("a result with no named grader scores"));
  if (human !== undefined) {
    const check = metrics.length === 1 ? metrics[0]!.slice(METRIC.length) : undefined;
    rows.push(ratingRow({ ...own, check, label: human }, role));
  }
  const test = String(position);
  return { name: ownId(record) ?? textOf(record.Description) ?? test, test, prompt: "0", rows };
}
