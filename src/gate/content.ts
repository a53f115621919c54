import { InputError, quote } from "../model/errors.js";
import type { Dataset } from "../model/dataset.js";
import { parseJsonCell } from "../read/containers/json-text.js";
import {
  type CellsOf,
  type Content,
  contentOf,
  GRADED_HASH_COLUMN,
  type Part,
  usualColumns,
} from "../read/content.js";
import { isObject } from "../read/formats/json.js";

/** The text of items that is kept apart from their answers. */
export interface ItemTexts {
  columns: Set<string>;
  rows: Map<string, CellsOf[]>;
}

/** The columns that hold the items' text. */
export function contentColumns(
  { groups, reading }: Dataset,
  apart: ItemTexts | undefined,
  named: readonly string[] | undefined,
): readonly string[] {
  const isPresent = (column: string) =>
    apart?.columns.has(column) || groups.some(({ answers }) => answers.extra?.has(column));
  const absent = named?.find((column) => !isPresent(column));
  if (absent !== undefined) {
    throw new InputError(
      `--content names ${quote(absent)}, but there is no such column.`,
      "Name the column with the item's text.",
    );
  }
  return named ?? usualColumns(reading.sources).filter(isPresent);
}

/**
 * The content of answers, with their text from another file. Answers that carry a hash of what was
 * graded are known by that alone, so that their labels join them without that file.
 */
export function contentWith(
  answers: CellsOf[],
  texts: CellsOf[],
  columns: readonly string[],
): Content {
  if (texts.length === 0) return contentOf(answers, columns);
  const whole = contentOf([...answers, ...texts], columns);
  const graded = answers.some((cellsOf) => cellsOf(GRADED_HASH_COLUMN));
  return graded ? { ...whole, hash: contentOf(answers, columns).hash } : whole;
}

/** Splits a state such as `{task, diff}`, so that each piece is shown with its own line breaks. */
export function readableParts(parts: readonly Part[]): Part[] {
  return parts.flatMap((part) => {
    const value = parseJsonCell(part.text);
    if (!isObject(value)) return [part];
    return Object.entries(value).map(([name, piece]) => ({
      name,
      text: typeof piece === "string" ? piece : JSON.stringify(piece, null, 2),
    }));
  });
}
