import { type ExportRow, Skipped } from "./format.js";
import { distinctNames } from "./naming.js";

/** One test as one prompt and provider answered it. Its rows have no `item` yet. */
export interface PromptfooTest {
  name: string;
  test: string;
  prompt: string;
  rows: (ExportRow | Skipped)[];
}

const WHOLE_TEST_RATING = new Skipped(
  "a person's rating of a test with several checks (--map label=human uses it for each)",
);

/** Each prompt's output is an item of its own, and so is each of several tests with one name. */
export function namedRows(tests: PromptfooTest[]): (ExportRow | Skipped)[] {
  const severalPrompts = tests.some(({ prompt }) => prompt !== tests[0]!.prompt);
  const names = tests.map(({ name, prompt }) => (severalPrompts ? `${name}/${prompt}` : name));
  const items = distinctNames(names, (index) => `#${tests[index]!.test}`);
  return tests.flatMap(({ rows }, index) =>
    rows.map((row) => (row instanceof Skipped ? row : { ...row, item: items[index] })),
  );
}

/** A rating that names no check is of use only in a file of labels, where the user can name one. */
export function ratingRow(row: ExportRow, role: string): ExportRow | Skipped {
  return row.check !== undefined || role === "labels" ? row : WHOLE_TEST_RATING;
}
