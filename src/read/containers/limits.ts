import { InputError } from "../../model/errors.js";

const MEGABYTE = 1_000_000;

/** Each is far above real use, and is stated in docs/files.md. */
export const LIMITS = {
  /** One row of a table, or one line of JSON Lines. */
  record: 64 * MEGABYTE,
  /** What has to be held whole. Node's longest string is a little longer. */
  whole: 500 * MEGABYTE,
  columns: 100_000,
  /** A sheet's rows times its columns, up to the last that hold a value. */
  sheetCells: 50_000_000,
  /** Levels of objects and arrays in JSON. */
  nesting: 200,
  /** Unpacked bytes for each packed byte, once more than one record's worth has come out. */
  unpackRatio: 500,
} as const;

export function tooLarge(what: string, limit: number, remedy: string, place: string): InputError {
  return new InputError(`${what} is over the limit of ${limit / MEGABYTE} MB.`, remedy, place);
}
