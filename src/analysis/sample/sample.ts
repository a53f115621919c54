import type { Dataset, Group } from "../../model/dataset.js";
import { InputError, quote } from "../../model/errors.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type SampleOptions, sampleOptions } from "../../model/options/sample.js";
import { isDeterministic } from "../../model/suite.js";
import { readDataset } from "../../read/dataset.js";
import type { Input } from "../../read/input.js";
import { labelledIn, poolOf, total } from "../sampling/pool.js";
import { type Drawn, drawNext } from "./draw.js";
import { strataOf } from "./strata.js";
import type { GroupSample, Sample, SheetRow } from "./types.js";

/**
 * Picks the next items to label for each check, where labels do most for its band, and gives each its
 * `sample_rate`.
 *
 * @example
 * const { items } = await sample("answers.csv", { size: 200 });
 */
export async function sample(input: Input, options: SampleOptions = {}): Promise<Sample> {
  const { show = [] } = resolveOptions(sampleOptions, options);
  const dataset = await readDataset(input, options, { keep: show });
  const groups = dataset.groups.filter(({ key }) => !isDeterministic(options, key.check));
  groups.forEach((group, index) => requireSampleable(group, groups[index - 1]));
  const parts = groups.map((group) => sampleGroup(dataset, group, options));
  return {
    groups: parts.map(({ summary }) => summary),
    items: parts.flatMap(({ items }) => items),
    raised: parts.flatMap(({ raised }) => raised),
    reading: dataset.reading,
    warnings: dataset.warnings,
  };
}

function requireSampleable({ key, itemsNamed, items }: Group, previous: Group | undefined): void {
  const check = `Check ${quote(key.check)}`;
  if (!itemsNamed || items.count.some((count) => count > 1)) {
    const remedy = "Give one row per item, and name its column with --map item=COLUMN.";
    throw new InputError(`${check} has rows that name no single item to label.`, remedy);
  }
  if (previous?.key.check !== key.check) return;
  const fields = ["grader", "version", "rubric"] as const;
  const field = fields.find((name) => key[name] !== previous.key[name]);
  const remedy = field
    ? `Choose whose scores guide the sample, as in --where ${field}=${key[field] ?? previous.key[field]}.`
    : "Leave out --by, or choose one slice with --where.";
  throw new InputError(`${check} has more than one ${field ?? "slice"}.`, remedy);
}

function sampleGroup(dataset: Dataset, group: Group, options: SampleOptions) {
  const { size, seed } = resolveOptions(sampleOptions, options, group.key.check);
  const pool = poolOf(group, seed);
  const strata = strataOf(pool, group.scale);
  const stratumOf = (item: number) =>
    strata.find(({ from, to }) => pool.cellOf[item]! >= from && pool.cellOf[item]! < to);
  const { picked, raised } = drawNext(group, (item) => stratumOf(item)?.boost ?? 1, size, seed);
  const summary: GroupSample = {
    ...group.key,
    items: group.items.length,
    labelled: total(group.items, labelledIn(group.items)),
    picked: picked.length,
    ranges: strata.map((stratum) => ({
      from: pool.score[stratum.from]!,
      to: pool.score[stratum.to - 1]!,
      items: stratum.items,
      picked: picked.filter(({ item }) => stratumOf(item) === stratum).length,
    })),
  };
  const row = (drawn: Drawn) => sheetRow(dataset, group, drawn);
  return { summary, items: picked.map(row), raised: raised.map(row) };
}

function sheetRow(
  dataset: Dataset,
  { key, items, answers }: Group,
  { item, rate }: Drawn,
): SheetRow {
  const own = {
    item: dataset.itemName(items.id[item]!)!,
    check: key.check,
    ...(key.rubric === null ? {} : { rubric: key.rubric }),
    label: null,
    sample_rate: rate,
  };
  const shown = [...(answers.extra ?? [])]
    .filter(([column]) => !Object.hasOwn(own, column))
    .map(([column, cells]) => [column, cells[items.answerStart[item]!] ?? null] as const);
  return { ...own, ...Object.fromEntries(shown) };
}
