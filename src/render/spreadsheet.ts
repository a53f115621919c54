/** A result's figures, unrounded, for CSV or a data frame. */
export interface Spreadsheet {
  columns: string[];
  rows: Iterable<unknown[]>;
}

/** A column, and how to find its cell in a row's subject. */
export type Field<Subject> = [column: string, read: (subject: Subject) => unknown];

/** One row per subject, with the same columns whatever the input. */
export function spreadsheetOf<Subject>(
  subjects: readonly Subject[],
  fields: readonly Field<Subject>[],
): Spreadsheet {
  return {
    columns: fields.map(([column]) => column),
    rows: subjects.map((subject) => fields.map(([, read]) => read(subject) ?? null)),
  };
}

/** A slice in a cell, with no name cut short. */
export function sliceCell(slice: Record<string, string> | null | undefined): string | null {
  const pairs = Object.entries(slice ?? {}).map((pair) => pair.join("="));
  return pairs.length === 0 ? null : pairs.join(", ");
}
