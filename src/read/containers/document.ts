import type { Origin } from "../batch.js";
import { ANSWER_FIELDS, meaningOf } from "../fields/names.js";
import { recogniseFormat } from "../formats/index.js";
import { isObject } from "../formats/json.js";
import { batchOfColumns, batchOfRows, type Cells, numberedRun, type Table } from "./batches.js";
import { batchOfFrame, batchOfNamedColumns, isCells, keepsIndex } from "./columns.js";
import { namesTool } from "./exports.js";
import { batchOfGrid } from "./grid.js";
import { findArrays, nestedTables } from "./nested.js";
import type { Settings } from "./settings.js";

/** The tables in a parsed JSON document. */
export function documentTables(origin: Origin, document: unknown, settings: Settings): Table[] {
  if (Array.isArray(document)) return [batchOfArray(origin, document, settings.skipInvalid)];
  const asOneRecord = () => [batchOfRows({ origin, place: () => origin.source }, [document])];
  if (!isObject(document)) return asOneRecord();
  const rooted = (table: Table) => (settings.readsRoot ? withRoot(table, document) : table);
  if (settings.records.value === undefined) {
    if (namesTool(settings.format) || (!settings.format && recogniseFormat(document)))
      return asOneRecord();
    const table =
      batchOfFrame(origin, document) ??
      describedRows(origin, document) ??
      columnsIn(origin, document);
    if (table) return [rooted(table)];
    if (findArrays(document).length === 0) return keyedIn(origin, document) ?? asOneRecord();
  }
  return nestedTables(origin, document, settings.records).map(rooted);
}

/** Objects, or rows of cells under a header. */
export function batchOfArray(
  origin: Origin,
  rows: readonly unknown[],
  skipInvalid: boolean,
): Table {
  return rows.length > 0 && rows.every(Array.isArray)
    ? batchOfGrid(origin, rows, origin.source, skipInvalid)
    : batchOfRows(numberedRun(origin), rows);
}

/** Rows beside a description of their fields: pandas' `orient="table"`. */
function describedRows(
  origin: Origin,
  { schema, data }: Record<string, unknown>,
): Table | undefined {
  const described = isObject(schema) && Array.isArray(schema.fields);
  return described && Array.isArray(data) && data.every(isObject)
    ? batchOfRows(numberedRun(origin), data)
    : undefined;
}

/** `{"probability": [...], "label": [...]}`. Beside other values, one list alone is no table. */
function columnsIn(origin: Origin, document: object): Table | undefined {
  const entries = Object.entries(document);
  const lists = entries.filter((entry): entry is [string, Cells] => Array.isArray(entry[1]));
  const plain = lists.filter(([, cells]) => cells.length > 0 && !isObject(cells[0]));
  const evenly = lists.every(([, cells]) => cells.length === lists[0]![1].length);
  const holdsRows = findArrays(document).length > 0;
  if (plain.length === 0 || (holdsRows && !(evenly && lists.length === entries.length)))
    return undefined;
  return lists.length > 1 || entries.length === 1
    ? batchOfNamedColumns(origin, new Map(lists))
    : undefined;
}

/** An object of objects: columns keyed by their index, as pandas writes, or rows keyed by item. */
function keyedIn(origin: Origin, document: object): Table[] | undefined {
  const entries = Object.entries(document);
  if (
    entries.length === 0 ||
    !entries.every(
      (entry): entry is [string, Record<string, unknown>] =>
        isObject(entry[1]) && !isCells(entry[1]),
    )
  ) {
    return undefined;
  }
  const index = [...new Set(entries.flatMap(([, inner]) => Object.keys(inner)))];
  const names = entries.map(([name]) => name);
  const namesColumns = names.some(isAnswerOrLabel) && !index.some(isAnswerOrLabel);
  if (namesColumns || index.every((key) => /^\d+$/.test(key))) {
    const columns = entries.map(([name, cells]) => [name, index.map((key) => cells[key])] as const);
    const keys = keepsIndex(index, names) ? [["key", index] as const] : [];
    return [batchOfNamedColumns(origin, new Map<string, Cells>([...keys, ...columns]))];
  }
  const place = (row: number) => `${origin.source}, at ${JSON.stringify(entries[row]![0])}`;
  return [
    batchOfRows(
      { origin, place },
      entries.map(([key, row]) => ({ key, ...row })),
    ),
  ];
}

/** Vaguer names, such as `p` and `y`, may well be those of items. */
function isAnswerOrLabel(name: string): boolean {
  const meaning = meaningOf(name);
  return (
    meaning?.tier === 0 && (meaning.field === "label" || ANSWER_FIELDS.includes(meaning.field))
  );
}

/**
 * Lets `$.model` reach a value that stands beside the rows. Such values are not columns of their
 * own accord, as a document's `count` or `id` is not that of a row.
 */
function withRoot(table: Table, document: object): Table {
  const root = batchOfColumns(table, ["$"], table.length, () =>
    Array.from({ length: table.length }, () => document),
  );
  const read: Table["read"] = async (names) => {
    const [own, fromRoot] = await Promise.all([table.read(names), root.read(names)]);
    return own.map((cells, at) => cells ?? fromRoot[at]);
  };
  return { ...table, columns: [...table.columns, "$"], read };
}
