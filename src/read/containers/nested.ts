import { InputError, quote, quoteList } from "../../model/errors.js";
import type { Origin } from "../batch.js";
import { isObject } from "../formats/json.js";
import { batchOfRows, numberedRun, type Table } from "./batches.js";
import { getterOf } from "./paths.js";
import type { Choice } from "./settings.js";

/** An array of rows within a document, with the keys that lead to it. */
interface Nested {
  keys: string[];
  rows: unknown[];
}

/** How many levels down rows are looked for without being named. */
const SEARCH_DEPTH = 5;

const pathOf = ({ keys }: Nested) => keys.join(".");

export function findArrays(value: unknown, keys: string[] = []): Nested[] {
  if (Array.isArray(value)) return isObject(value[0]) ? [{ keys, rows: value }] : [];
  if (!isObject(value) || keys.length === SEARCH_DEPTH) return [];
  return Object.entries(value).flatMap(([key, part]) => findArrays(part, [...keys, key]));
}

/**
 * One table for each array of rows. Where there are several, what tells their paths apart becomes
 * the column `key`, and the grader's name unless the rows give one.
 */
export function nestedTables(origin: Origin, document: object, records: Choice): Table[] {
  const arrays = chooseArrays(document, records, origin.source);
  const varies = (key: string, depth: number) => arrays.some(({ keys }) => keys[depth] !== key);
  return arrays.map((array) => {
    const within = `${origin.source}, in ${quote(pathOf(array))}`;
    if (arrays.length === 1) return batchOfRows(numberedRun(origin, 0, within), array.rows);
    const key = array.keys.filter(varies).join(".");
    const rows = array.rows.map((row) => (isObject(row) ? { key, ...row } : row));
    return batchOfRows(numberedRun({ ...origin, name: key }, 0, within), rows);
  });
}

function chooseArrays(document: object, { value, flag }: Choice, source: string): Nested[] {
  const found = findArrays(document);
  const paths = quoteList(found.map(pathOf));
  if (value === undefined) {
    if (found.every((array) => areAlike(array, found[0]!))) return found;
    // As in the result of `convert` or `grade`, whose other arrays describe the run.
    const rows = found.filter((array) => pathOf(array) === "rows");
    if (rows.length > 0) return rows;
    const remedy = `Name the ones to read, as in ${flag} ${quote(pathOf(found[0]!))}.`;
    throw new InputError(`The file holds arrays of different kinds: ${paths}.`, remedy, source);
  }
  const at = (path: string) => getterOf(path)(document);
  return (at(value) ? [value] : value.split(",")).map((path) => {
    const rows = at(path);
    if (Array.isArray(rows))
      return found.find((array) => array.rows === rows) ?? { keys: [path], rows };
    const remedy = found.length > 0 ? `It has arrays at ${paths}.` : `Leave out ${flag}.`;
    throw new InputError(
      `${flag} is ${quote(path)}, and the file has no array there.`,
      remedy,
      source,
    );
  });
}

/** More than two thirds of the narrower rows' keys are shared, and half of the wider ones'. */
function areAlike(one: Nested, other: Nested): boolean {
  const [ours, theirs] = [keysIn(one), keysIn(other)];
  const shared = [...ours].filter((key) => theirs.has(key)).length;
  return (
    one === other ||
    (3 * shared > 2 * Math.min(ours.size, theirs.size) &&
      2 * shared >= Math.max(ours.size, theirs.size))
  );
}

function keysIn({ rows }: Nested): Set<string> {
  return new Set(rows.slice(0, 100).flatMap((row) => (isObject(row) ? Object.keys(row) : [])));
}
