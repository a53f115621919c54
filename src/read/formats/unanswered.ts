import { type ExportRow, Skipped } from "./format.js";

/** Calls that failed without saying what was asked. Each is a failure of every check in the file. */
export class Unanswered {
  private readonly graders = new Map<unknown, unknown>();
  private readonly calls: ExportRow[] = [];

  /** Notes the check and grader of an answer. */
  saw(row: ExportRow): ExportRow {
    if (this.graders.get(row.check) === undefined) this.graders.set(row.check, row.grader);
    return row;
  }

  /** @param call With its `check`, if that is known. */
  hold(call: ExportRow): void {
    this.calls.push(call);
  }

  *rows(): Generator<ExportRow | Skipped> {
    for (const call of this.calls) {
      const checks = call.check === undefined ? [...this.graders.keys()] : [call.check];
      if (checks.length === 0) yield new Skipped("no grader scores");
      for (const check of checks)
        yield { ...call, check, grader: call.grader ?? this.graders.get(check) };
    }
  }
}

/** The same rows, where a failure that names no grader has that of its check's answers. */
export function attributed(rows: (ExportRow | Skipped)[]): (ExportRow | Skipped)[] {
  const graders = new Map<unknown, unknown>();
  for (const row of rows) {
    if (!(row instanceof Skipped) && row.grader !== undefined) graders.set(row.check, row.grader);
  }
  return rows.map((row) =>
    row instanceof Skipped || row.error === undefined
      ? row
      : { ...row, grader: row.grader ?? graders.get(row.check) },
  );
}
