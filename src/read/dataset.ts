import type { Dataset } from "../model/dataset.js";
import type { ReadOptions } from "../model/options/read.js";
import type { PerCheck } from "../model/options/resolve.js";
import { account, nothingLeft } from "./account.js";
import { readSettings } from "./fields/settings.js";
import { naturalOrder } from "./fields/words.js";
import { dissolveFalseItems } from "./groups/false-items.js";
import { rejectGaps, rejectMergedGaps } from "./groups/gaps.js";
import { buildGroup, type Workshop } from "./groups/group.js";
import { partition } from "./groups/partition.js";
import { slicer } from "./groups/slices.js";
import { type Input, type Source, sourcesOf } from "./input.js";
import { differingLabels } from "./labels/differing.js";
import { isEmptyStore } from "./labels/empty-store.js";
import { joinReport, requireJoinable } from "./labels/join.js";
import { poolLabels } from "./labels/pool.js";
import { LIMITS } from "./limits.js";
import { FITTED_COLUMN, withoutFittedLabels } from "./map-fitted.js";
import type { ReadRequest } from "./request.js";
import { interpret } from "./scales/interpret.js";
import { collect } from "./table/collect.js";
import { tooManyGroups } from "./table/contexts.js";
import type { ItemIds } from "./table/item-names.js";
import type { TextColumn } from "./table/table.js";
import { gapWarnings, oneOfEach, warnings } from "./warnings.js";

export type DatasetOptions = ReadOptions & PerCheck<object>;

/** Reads answers and labels from files or from data in memory. */
export function readDataset(
  input: Input,
  options: DatasetOptions = {},
  request: ReadRequest = {},
): Promise<Dataset> {
  return readSources(sourcesOf(input), options, request);
}

/** As `readDataset`, for several sources of any sort. `Group.inputs` holds positions among them. */
export async function readSources(
  sources: readonly Source[],
  options: DatasetOptions = {},
  request: ReadRequest = {},
): Promise<Dataset> {
  const given = readSettings(options, [...new Set([...(request.keep ?? []), FITTED_COLUMN])]);
  const settings = { ...given, labels: given.labels.filter((path) => !isEmptyStore(path)) };
  const { table, dropped } = await collect(sources, options, settings, request);
  requireJoinable(table);
  rejectGaps(table, settings.skipInvalid);
  rejectMergedGaps(table, settings.skipInvalid);
  const parts = partition(table, request.apart ?? false);
  const dissolved = settings.labels.length === 0 && dissolveFalseItems(table, parts.families);
  const raters = ranked(table.texts.rater, (name) => name.toLowerCase());
  const runs = ranked(table.texts.run, (name) => name);
  const shop: Workshop = {
    table,
    familyOf: parts.familyOf,
    pool: poolLabels(table, parts),
    raterRanks: raters.ranks,
    runRanks: runs.ranks,
    keep: settings.keep,
    nextId: table.items.count,
    captions: dissolved ? new Uint32Array(table.length) : null,
    warnings: [
      ...(dissolved ? [warnings.namesAreNoItems()] : []),
      ...gapWarnings(table, parts.families),
    ],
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
    return slices.flatMap((slice) => buildGroup(shop, family, slice, meaning) ?? []);
  });
  const reading = account(table, dropped);
  if (groups.length === 0) throw nothingLeft(reading);
  if (settings.labels.length > 0) reading.join = joinReport(table, shop.pool, groups);
  return withoutFittedLabels({
    groups,
    itemName: namer(table.items, shop.captions),
    raters: raters.names,
    runs: runs.names,
    reading,
    warnings: oneOfEach([...shop.warnings, ...differingLabels(groups)]),
  });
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

function namer({ count, nameOf }: ItemIds, captions: Uint32Array | null): Dataset["itemName"] {
  return (id) => nameOf(id < count ? id : (captions?.[id - count] ?? id));
}
