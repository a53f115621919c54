import { createHash } from "node:crypto";
import { InputError, quote, quoteList } from "../model/errors.js";
import { itemOptions } from "../model/options/grade.js";
import { resolveOptions } from "../model/options/resolve.js";
import type { Batch } from "../read/batch.js";
import { findColumn, meaningOf, plainName } from "../read/fields/names.js";
import { isMissing, isObject, textOf } from "../read/formats/json.js";
import type { Input } from "../read/input.js";
import { openInput } from "../read/open.js";
import { ItemLabels, LABEL_COLUMNS } from "./item-labels.js";

export interface Item {
  name: string;
  state: unknown;
  stateHash: string;
  /** The size of the state as it is sent. */
  bytes: number;
}

const LABEL_PATH = /^labels?($|[.[])/i;

/** The items to grade, each once, and the labels that came with them. */
export async function readItems(
  input: Input,
  options: object,
  checks: string[],
): Promise<{ items: Item[]; labels: ItemLabels }> {
  const { map, ...opening } = resolveOptions(itemOptions, options);
  const mapped = new Map(map.map(({ key, value }) => [key, value]));
  const stateColumns = stateColumnsOf(mapped);
  const items = new Map<string, Item>();
  const labels = new ItemLabels(checks);
  const unfound = new Set(LABEL_COLUMNS.filter((field) => mapped.get(field)));
  const seen = new Set<string>();
  for await (const batch of openInput(input, { ...opening, format: "table" }, "answers")) {
    const nameColumn = mapped.get("item") ?? columnOf(batch, "item", "item_id", "id");
    const columns = [nameColumn, ...stateColumns.map((column) => columnOf(batch, column))];
    const labelColumns = LABEL_COLUMNS.map((field) =>
      labelColumnOf(batch, field, mapped.get(field)),
    );
    const cells = await batch.read([...columns, ...labelColumns]);
    for (const column of batch.columns) seen.add(column);
    for (const [at, field] of LABEL_COLUMNS.entries())
      if (cells[columns.length + at] !== undefined) unfound.delete(field);
    for (let row = 0; row < batch.length; row++) {
      const [name, ...rest] = cells.map((column) => column?.[row]);
      const item = itemOf(name, stateOf(stateColumns, rest), batch, row);
      const known = items.get(item.name);
      if (known && known.stateHash !== item.stateHash) {
        const problem = `Item ${quote(item.name)} appears again, with another state.`;
        throw new InputError(problem, "Give each state a name of its own.", batch.place(row));
      }
      items.set(item.name, known ?? item);
      labels.add(item.name, rest.slice(stateColumns.length));
    }
  }
  const [field] = unfound;
  if (field !== undefined && items.size > 0) {
    const problem = `--map names ${quote(mapped.get(field))}, but there is no such column.`;
    throw new InputError(problem, `The columns are ${quoteList([...seen], 30)}.`);
  }
  return { items: [...items.values()], labels };
}

function stateColumnsOf(mapped: Map<string, string>): string[] {
  const columns = (mapped.get("state") ?? "state").split(",").map((column) => column.trim());
  const mappedLabel = plainName(mapped.get("label") ?? "label");
  const label = columns.find(
    (column) => LABEL_PATH.test(column) || plainName(column) === mappedLabel,
  );
  if (label === undefined) return columns;
  throw new InputError(
    `The state would hold ${quote(label)}.`,
    "Labels are never sent to a grader.",
  );
}

/** The batch's own spelling of the first of these names that it has. */
function columnOf({ columns }: Batch, ...names: string[]): string {
  const found = names.map((name) => findColumn(columns, name));
  return found.find((column) => column !== undefined) ?? names[0]!;
}

/**
 * A label without its source or sampling rate would mislead, so what describes it is found under
 * every usual name. The label and check are not: among items, `target` and `question` are material.
 */
function labelColumnOf(batch: Batch, field: string, mapped: string | undefined): string {
  if (mapped) return columnOf(batch, mapped);
  if (field === "label" || field === "check") return columnOf(batch, field);
  const others = batch.columns.filter((column) => meaningOf(column)?.field === field);
  return columnOf(batch, field, ...others);
}

/** Several columns make an object, if the row has them all. */
function stateOf(columns: string[], cells: unknown[]): unknown {
  if (columns.length === 1) return cells[0];
  if (columns.some((_, at) => cells[at] === undefined)) return undefined;
  return Object.fromEntries(columns.map((column, at) => [column, cells[at]]));
}

function itemOf(given: unknown, value: unknown, batch: Batch, row: number): Item {
  const name = textOf(given)?.trim();
  if (!name || isMissing(value)) {
    const field = name ? "state" : "item";
    const remedy = `Fill it in, or name its column with --map ${field}=COLUMN. The columns are ${quoteList(batch.columns)}.`;
    throw new InputError(`The row has no ${field}.`, remedy, batch.place(row));
  }
  const sendable =
    isObject(value) || Array.isArray(value) ? value : (textOf(value) ?? quote(value));
  const json = JSON.stringify(sendable, (_, part: unknown) =>
    typeof part === "bigint" ? String(part) : part,
  );
  const stateHash = `s-${createHash("sha256").update(json).digest("hex").slice(0, 24)}`;
  return { name, state: JSON.parse(json), stateHash, bytes: Buffer.byteLength(json) };
}
