import { InputError, quote, quoteList } from "../model/errors.js";
import { readOptions } from "../model/options/read.js";
import { resolveOptions } from "../model/options/resolve.js";
import type { Reading } from "../model/reading.js";
import { NUMBER_FORMS, YES } from "../model/scale.js";
import type { Batch, Origin } from "./batch.js";
import { countIn } from "./containers/batches.js";
import { parseJsonCell } from "./containers/json-text.js";
import { findColumn } from "./fields/names.js";
import { isEmpty } from "./fields/number-fields.js";
import { conditionsOf } from "./fields/rows.js";
import { scopedChoices } from "./fields/scope.js";
import { isNothing, isNumeric, keyOf, textOf, yesNoOf } from "./fields/words.js";
import { distributionOf } from "./graph-distribution.js";

const FIELDS = ["task", "item", "parent", "probabilities", "success"] as const;

type Field = (typeof FIELDS)[number];

export interface GraphRow {
  task: string;
  item: string;
  /** Empty for a root. */
  parent: string;
  /** Null for a grader failure, or a start that needs no score. */
  distribution: number[] | null;
  success: boolean;
  place: () => string;
}

/** Whether these are a graph's rows: no other input has a parent beside a task or a success. */
export function isGraph(batch: Batch, options: object): boolean {
  const has = (field: Field) => columnFor(field, batch, options) !== undefined;
  return has("parent") && (has("task") || has("success"));
}

function columnFor(field: Field, { columns }: Batch, options: object): string | undefined {
  const mapped = resolveOptions({ map: readOptions.map }, options).map.findLast(
    ({ key }) => key === field,
  );
  if (mapped) return findColumn(columns, mapped.value);
  return findColumn(columns, field) ?? (field === "item" ? findColumn(columns, "id") : undefined);
}

/** Hands over each checked row, and says how the input was read. */
export async function readGraphRows(
  batches: AsyncIterable<Batch>,
  options: object,
  accept: (row: GraphRow) => void,
): Promise<Reading> {
  const { where, levels, numbers, skipInvalid } = resolveOptions(readOptions, options);
  const form = scopedChoices("--numbers", numbers, NUMBER_FORMS).at(-1)?.name;
  const conditions = conditionsOf(where);
  const fieldsIn = new Map<Origin, Record<string, string>>();
  const setAside = new Map<string, number>();
  let rowsUsed = 0;
  const answerIn = (cell: unknown, place: () => string) => {
    try {
      return isEmpty(cell)
        ? null
        : distributionOf(inLevelOrder(cell, levels, place), { form }, place);
    } catch (error) {
      // Leaving the row out would cut off all that lies beyond it.
      if (skipInvalid && error instanceof InputError) return null;
      throw error;
    }
  };
  for await (const batch of batches) {
    for (const [reason, rows] of batch.setAside) countIn(setAside, reason, rows);
    if (batch.length === 0) continue;
    const columns = FIELDS.map((field) => columnFor(field, batch, options));
    const found = FIELDS.flatMap((field, at) =>
      columns[at] === undefined ? [] : [[field, columns[at]]],
    );
    fieldsIn.set(batch.origin, { ...fieldsIn.get(batch.origin), ...Object.fromEntries(found) });
    const tested = conditions.map(({ column }) => findColumn(batch.columns, column));
    const cells = await batch.read([...columns, ...tested].map((column) => column ?? "\0"));
    const [task, item, parent, probabilities, success] = cells;
    for (let row = 0; row < batch.length; row++) {
      if (
        !conditions.every((condition, at) =>
          condition.test(textOf(cells[FIELDS.length + at]?.[row])),
        )
      ) {
        countIn(setAside, "left out by --where", 1);
        continue;
      }
      const place = () => batch.place(row);
      rowsUsed++;
      accept({
        task: textOf(task?.[row]),
        item: textOf(item?.[row]),
        parent: textOf(parent?.[row]),
        distribution: answerIn(probabilities?.[row], place),
        success: successIn(success?.[row], place),
        place,
      });
    }
  }
  const sources = [...fieldsIn].map(([{ source, format }, fields]) => ({
    source,
    role: "answers" as const,
    format,
    fields,
  }));
  requireFields(sources);
  const aside = [...setAside].map(([reason, rows]) => ({ reason, rows }));
  const rowsRead = aside.reduce((sum, { rows }) => sum + rows, rowsUsed);
  return { rowsRead, rowsUsed, setAside: aside, sources, join: null };
}

function requireFields(sources: Reading["sources"]): void {
  for (const field of ["probabilities", "success"]) {
    if (sources.some(({ fields }) => field in fields)) continue;
    const remedy = `A graph's rows hold ${FIELDS.join(", ")}. For another name, add --map ${field}=COLUMN.`;
    throw new InputError(`No row has ${quote(field)}.`, remedy, sources[0]?.source);
  }
}

function inLevelOrder(
  cell: unknown,
  levels: string[] | undefined,
  place: () => string,
): ArrayLike<unknown> {
  const value = parseJsonCell(cell);
  if (typeof value !== "object" || value === null) return [value];
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value as ArrayLike<unknown>;
  const keys = Object.keys(value);
  const order =
    levels ?? (keys.every(isNumeric) ? keys.toSorted((a, b) => Number(a) - Number(b)) : []);
  if (order.length === keys.length && order.every((level) => keys.includes(level))) {
    return order.map((level) => (value as Record<string, unknown>)[level]);
  }
  throw new InputError(
    `The levels ${quoteList(keys)} have no known order.`,
    "List them all with --levels, lowest first.",
    place(),
  );
}

function successIn(cell: unknown, place: () => string): boolean {
  if (typeof cell === "boolean") return cell;
  const key = keyOf(textOf(cell));
  if (key === "" || isNothing(key)) return false;
  const answer = yesNoOf(key);
  if (answer !== undefined) return answer === YES;
  throw new InputError(
    `The success ${quote(cell)} is neither true nor false.`,
    "Give the result of the final check.",
    place(),
  );
}
