import type { Dataset } from "../model/dataset.js";
import { InputError } from "../model/errors.js";
import type { ReadOptions } from "../model/options/read.js";
import type { PerCheck } from "../model/options/resolve.js";
import type { Reading } from "../model/reading.js";
import type { Scale } from "../model/scale.js";
import { FIELDS } from "./fields/names.js";
import { readSettings } from "./fields/settings.js";
import { naturalOrder } from "./fields/words.js";
import { buildGroup, type Workshop } from "./groups/group.js";
import { partition } from "./groups/partition.js";
import { slicer } from "./groups/slices.js";
import type { Source } from "./input.js";
import { joinReport, requireJoinable } from "./labels/join.js";
import { poolLabels } from "./labels/pool.js";
import { LIMITS } from "./limits.js";
import { type Interpreted, interpret } from "./scales/interpret.js";
import { collect } from "./table/collect.js";
import { tooManyGroups } from "./table/contexts.js";
import { FATES, type Table, type TextColumn, USED } from "./table/table.js";
import { warnings } from "./warnings.js";

export type DatasetOptions = ReadOptions & PerCheck<object>;

/** What a command needs of the reader, beyond the user's settings. */
export interface ReadRequest {
  /** Scales to read answers on, by check, as a policy pins them. They outrank every setting. */
  scales?: ReadonlyMap<string, Scale> | undefined;
  /** Columns to keep in `Answers.extra` and `Labels.extra`, where the input has them. */
  keep?: readonly string[] | undefined;
  /** Two inputs never share a group, even where their keys are equal. They still share labels. */
  apart?: boolean | undefined;
}

/** A dataset, with the rows that it was made from. */
export interface Prepared {
  dataset: Dataset;
  shop: Workshop;
  families: Interpreted[];
  by: string[];
}

export async function prepare(
  sources: readonly Source[],
  options: DatasetOptions,
  request: ReadRequest,
): Promise<Prepared> {
  const settings = readSettings(options, request.keep ?? []);
  const { table, dropped } = await collect(sources, options, settings);
  requireJoinable(table);
  const parts = partition(table, request.apart ?? false);
  const raters = ranked(table.texts.rater, (name) => name.toLowerCase());
  const runs = ranked(table.texts.run, (name) => name);
  const shop: Workshop = {
    table,
    familyOf: parts.familyOf,
    pool: poolLabels(table, parts),
    raterRanks: raters.ranks,
    runRanks: runs.ranks,
    nextId: table.items.count,
    warnings: unnamedWarnings(table),
  };
  const families = interpret(shop, parts.families, {
    options,
    scales: request.scales,
    skipInvalid: settings.skipInvalid,
  });
  const slicesOf = slicer(table, settings.by, parts);
  let count = 0;
  const groups = families.flatMap(({ family, meaning }) => {
    const slices = family.rows.length === 0 ? [] : slicesOf(family.rows);
    if ((count += slices.length) > LIMITS.groups) throw tooManyGroups();
    return slices.map((slice) => buildGroup(shop, family, slice, meaning));
  });
  const reading = account(table, dropped);
  if (groups.length === 0) throw nothingLeft(reading);
  if (settings.labels.length > 0) reading.join = joinReport(table, shop.pool, groups);
  const dataset = {
    groups,
    itemName: table.items.nameOf,
    raters: raters.names,
    runs: runs.names,
    reading,
    warnings: shop.warnings,
  };
  return { dataset, shop, families, by: settings.by };
}

/** A column's distinct names in order, and each code's place among them (-1 for none). */
function ranked(
  { values }: TextColumn,
  identity: (name: string) => string,
): { names: string[]; ranks: Int32Array } {
  const names: string[] = [];
  const places = new Map<string, number>();
  for (const name of values.slice(1).sort(naturalOrder))
    if (!places.has(identity(name))) places.set(identity(name), names.push(name) - 1);
  return { names, ranks: Int32Array.from(values, (name) => places.get(identity(name)) ?? -1) };
}

function unnamedWarnings({ files }: Table): Workshop["warnings"] {
  return files.flatMap(({ fields, origin }) => {
    const field = ["run", "rater"].find((name) => fields.has(name));
    return field === undefined || fields.has("item")
      ? []
      : warnings.repeatsWithoutItem(origin.source, field);
  });
}

function account({ fate, files }: Table, dropped: ReadonlyMap<string, number>): Reading {
  const counts = new Float64Array(FATES.length);
  for (let row = 0; row < fate.length; row++) counts[fate[row]!]!++;
  const setAside = [
    ...dropped,
    ...FATES.map((reason, at) => [reason, at === USED ? 0 : counts[at]!] as const),
  ]
    .map(([reason, rows]) => ({ reason, rows }))
    .filter(({ rows }) => rows > 0)
    .sort((a, b) => naturalOrder(a.reason, b.reason));
  return {
    rowsRead: [...dropped.values()].reduce((sum, rows) => sum + rows, fate.length),
    rowsUsed: counts[USED]!,
    setAside,
    sources: files.map(({ origin, role, fields }) => ({
      source: origin.source,
      role,
      format: origin.format,
      fields: Object.fromEntries(
        FIELDS.filter((field) => fields.has(field)).map((field) => [
          field,
          [...fields.get(field)!].join(", "),
        ]),
      ),
    })),
    join: null,
  };
}

function nothingLeft({ setAside, sources }: Reading): InputError {
  const reasons = setAside.map(({ reason, rows }) => `${rows} ${reason}`).join(", ");
  return new InputError(
    `No row with an answer is left${reasons ? ` (set aside: ${reasons})` : ""}.`,
    "Check the input, and any --where.",
    sources[0]?.source,
  );
}
