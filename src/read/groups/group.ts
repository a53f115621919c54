import type { Group } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";
import { sequence } from "../../stats/order.js";
import { findCandidates, type Pool } from "../labels/pool.js";
import { type LabelSources, standingLabels } from "../labels/standing.js";
import type { Meaning } from "../scales/meaning.js";
import { NOT_APPLICABLE, type Table, textAt } from "../table/table.js";
import { warnings } from "../warnings.js";
import { answersAt, answersOf } from "./answers.js";
import { gather } from "./gather.js";
import type { Family } from "./partition.js";
import { byItem, findRepeats } from "./repeats.js";
import type { Slice } from "./slices.js";
import { orderUnnamed } from "./unnamed.js";
import { countsOf, ratesOf } from "./weights.js";

/** What all groups are built from. */
export interface Workshop extends LabelSources {
  pool: Pool;
  runRanks: Int32Array;
  /** The columns that the caller asked to keep. */
  keep: readonly string[];
  /** The id for the next item that has no name. */
  nextId: number;
  /** For those ids in turn, the item whose name each row came with; null if they came with none. */
  captions: Uint32Array | null;
  warnings: Warning[];
}

/** Null if the check applies to none of the items. */
export function buildGroup(
  shop: Workshop,
  family: Family,
  slice: Slice,
  meaning: Meaning,
): Group | null {
  const { table } = shop;
  const { rows, all, unnamedHash } = inOrder(shop, slice.rows, meaning);
  const own = byItem(table, rows);
  const { kept, start: answerStart, unmarked } = findRepeats(table, own, all);
  const candidates = (purpose: "labels" | "rates") =>
    findCandidates(table, shop.familyOf, family, own, shop.pool.get(family.key.check), purpose);
  const {
    labels,
    labelStart,
    passShare,
    rows: labelRows,
    disputed,
    inapplicable,
  } = standingLabels(shop, candidates("labels"), meaning);
  if (inapplicable.length > 0) {
    // Such items are outside the population. Left unlabelled, they would make the labels look biased.
    for (const item of inapplicable) {
      for (const row of rows.subarray(own.start[item], own.start[item + 1]))
        table.fate[row] = NOT_APPLICABLE;
    }
    const left = rows.filter((row) => table.fate[row] !== NOT_APPLICABLE);
    return left.length === 0 ? null : buildGroup(shop, family, { ...slice, rows: left }, meaning);
  }

  const length = own.start.length - 1;
  const named = length - unnamedHash.length;
  const { id } = own;
  const hash = gather(table.items.hash, id);
  if (table.caption)
    shop.captions!.set(gather(table.caption, rows), shop.nextId - table.items.count);
  for (let item = named; item < length; item++) id[item] = shop.nextId++;
  hash.set(unnamedHash, named);

  if (disputed.length > 0) shop.warnings.push(warnings.labelsDisagree(family.key, disputed.length));
  if (unmarked >= 0)
    shop.warnings.push(
      warnings.repeatsWithoutRun(family.key, table.items.nameOf(table.item[rows[unmarked]!]!)!),
    );

  const answers = kept === null ? all : answersAt(all, kept);
  if (table.kept.size > 0) {
    answers.extra = keptCells(shop, kept === null ? rows : gather(rows, kept));
    labels.extra = keptCells(shop, labelRows);
  }
  return {
    key: { ...family.key, slice: slice.values },
    graderNamed: family.contexts.some(({ grader }) => grader !== ""),
    itemsNamed: named === length,
    inputs: [...new Set(family.contexts.map(({ file }) => file.input))].sort((a, b) => a - b),
    scale: meaning.scale,
    ...readAsOf(family, meaning),
    items: {
      length,
      id,
      hash,
      count: countsOf(table, own),
      sampleRate: table.numbers.sample_rate
        ? ratesOf(table, candidates("rates"), labelStart)
        : null,
      passShare,
      answerStart,
      labelStart,
    },
    answers,
    labels,
    labelSources: labelSourcesOf(table, labelRows),
  };
}

/** The rows and their answers, those without an item put in their order. */
function inOrder(shop: Workshop, rows: Uint32Array, meaning: Meaning) {
  const { table } = shop;
  const all = answersOf(table, rows, meaning, shop.runRanks);
  let named = table.caption ? 0 : rows.length;
  while (named > 0 && table.item[rows[named - 1]!] === table.items.count) named--;
  if (named === rows.length) return { rows, all, unnamedHash: sequence(0) };
  const positions = sequence(rows.length);
  const tail = positions.subarray(named);
  const unnamed = named === 0 ? all : answersAt(all, tail);
  const { order, hash } = orderUnnamed(table, rows.subarray(named), unnamed, meaning);
  tail.set(gather(tail, order));
  return { rows: gather(rows, positions), all: answersAt(all, positions), unnamedHash: hash };
}

function readAsOf({ contexts }: Family, { readAs }: Meaning): Pick<Group, "readAs"> {
  const forms = new Set(contexts.map(({ numberForm }) => numberForm));
  const all = { numbers: forms.size === 1 ? [...forms][0] : undefined, ...readAs };
  const settled = Object.entries(all).filter(([, value]) => value !== undefined);
  return settled.length === 0 ? {} : { readAs: Object.fromEntries(settled) };
}

function labelSourcesOf({ texts }: Table, labelRows: Uint32Array): string[] {
  const rows = texts.label_source.codes === null ? labelRows.subarray(0, 1) : labelRows;
  const sources = new Set<string>();
  for (const row of rows) sources.add(textAt(texts.label_source, row));
  const names = new Set(
    [...sources].flatMap((source) => (source.toLowerCase() || "human").split(", ")),
  );
  return names.size === 0 ? ["human"] : [...names].sort();
}

function keptCells({ table, keep }: Workshop, rows: Uint32Array): Map<string, unknown[]> {
  return new Map(
    [...table.kept]
      .filter(([column]) => keep.includes(column))
      .map(([column, cells]) => [column, Array.from(rows, (row) => cells[row] ?? null)]),
  );
}
