import type { Group } from "../../model/dataset.js";
import { InputError, type Warning } from "../../model/errors.js";
import { sequence } from "../../stats/order.js";
import { type Candidates, findCandidates, type Pool } from "../labels/pool.js";
import { type LabelSources, standingLabels } from "../labels/standing.js";
import type { Meaning } from "../scales/meaning.js";
import { contextAt, type Table, textAt } from "../table/table.js";
import { warnings } from "../warnings.js";
import { answersAt, answersOf } from "./answers.js";
import { gather } from "./gather.js";
import type { Family } from "./partition.js";
import { byItem, findRepeats } from "./repeats.js";
import type { Slice } from "./slices.js";
import { orderUnnamed } from "./unnamed.js";
import { subject } from "./validate.js";

/** What all groups are built from. */
export interface Workshop extends LabelSources {
  pool: Pool;
  runRanks: Int32Array;
  /** The id for the next item that has no name. */
  nextId: number;
  warnings: Warning[];
}

export function buildGroup(shop: Workshop, family: Family, slice: Slice, meaning: Meaning): Group {
  const { table } = shop;
  const { rows, unnamedHash } = withUnnamedInOrder(shop, slice.rows, meaning);
  const own = byItem(table, rows);
  const all = answersOf(table, rows, meaning, shop.runRanks);
  const { kept, start: answerStart, unmarked } = findRepeats(table, own, all);
  const candidates = findCandidates(
    table,
    shop.familyOf,
    family,
    own,
    shop.pool.get(family.key.check),
  );
  const {
    labels,
    labelStart,
    passShare,
    rows: labelRows,
    disputed,
  } = standingLabels(shop, candidates, meaning);

  const length = own.start.length - 1;
  const named = length - unnamedHash.length;
  const { id } = own;
  const hash = gather(table.items.hash, id);
  for (let item = named; item < length; item++) id[item] = shop.nextId++;
  hash.set(unnamedHash, named);

  if (disputed.length > 0) shop.warnings.push(warnings.labelsDisagree(family.key, disputed.length));
  if (unmarked >= 0)
    shop.warnings.push(
      warnings.repeatsWithoutRun(family.key, table.items.nameOf(table.item[rows[unmarked]!]!)!),
    );

  const answers = kept === null ? all : answersAt(all, kept);
  if (table.kept.size > 0) {
    answers.extra = keptCells(table, kept === null ? rows : gather(rows, kept));
    labels.extra = keptCells(table, labelRows);
  }
  return {
    key: { ...family.key, slice: slice.values },
    graderNamed: family.contexts.some(({ grader }) => grader !== ""),
    itemsNamed: named === length,
    inputs: [...new Set(family.contexts.map(({ file }) => file.input))].sort((a, b) => a - b),
    scale: meaning.scale,
    items: {
      length,
      id,
      hash,
      count: countsOf(table, own),
      sampleRate: ratesOf(table, own, candidates, labelStart),
      passShare,
      answerStart,
      labelStart,
    },
    answers,
    labels,
    labelSources: sourcesOf(table, labelRows),
  };
}

function withUnnamedInOrder({ table, runRanks }: Workshop, given: Uint32Array, meaning: Meaning) {
  let named = given.length;
  while (named > 0 && table.item[given[named - 1]!] === table.items.count) named--;
  if (named === given.length) return { rows: given, unnamedHash: sequence(0) };
  const unnamed = given.subarray(named);
  const { order, hash } = orderUnnamed(
    table,
    unnamed,
    answersOf(table, unnamed, meaning, runRanks),
    meaning,
  );
  unnamed.set(gather(unnamed, order));
  return { rows: given, unnamedHash: hash };
}

function countsOf(table: Table, { rows, start }: Candidates): Float64Array {
  const counts = new Float64Array(start.length - 1).fill(1);
  const given = table.numbers.count;
  for (let item = 0; given && item < counts.length; item++) {
    for (let at = start[item]!; at < start[item + 1]!; at++) {
      const count = given[rows[at]!]! || 1;
      if (at > start[item]! && count !== counts[item])
        throw new InputError(
          `${subject(table, rows[at]!)} has a count of ${counts[item]} on one row and ${count} on another.`,
          "If each row stands for items of its own, leave the item column unread with --map item=.",
          contextAt(table, rows[at]!).file.origin.source,
        );
      counts[item] = count;
    }
  }
  return counts;
}

/** An item had at least the highest chance that any of its rows gives. */
function ratesOf(
  table: Table,
  own: Candidates,
  candidates: Candidates,
  labelStart: Uint32Array,
): Float64Array | null {
  const given = table.numbers.sample_rate;
  if (given === undefined) return null;
  const rates = new Float64Array(own.start.length - 1).fill(Number.NaN);
  for (const { rows, start } of new Set([own, candidates])) {
    for (let item = 0; item < rates.length; item++) {
      for (let at = start[item]!; at < start[item + 1]!; at++) {
        const rate = given[rows[at]!]!;
        if (rate >= 0 && !(rates[item]! >= rate)) rates[item] = rate;
      }
    }
  }
  const impossible = rates.findIndex(
    (rate, item) => rate === 0 && labelStart[item + 1]! > labelStart[item]!,
  );
  if (impossible < 0) return rates.every(Number.isNaN) ? null : rates;
  const row = own.rows[own.start[impossible]!]!;
  throw new InputError(
    `${subject(table, row)} has a label, but a sample_rate of 0.`,
    "Give the chance that it had of being labelled, above 0.",
    contextAt(table, row).file.origin.source,
  );
}

function sourcesOf({ texts }: Table, labelRows: Uint32Array): string[] {
  const rows = texts.label_source.codes === null ? labelRows.subarray(0, 1) : labelRows;
  const sources = new Set<string>();
  for (const row of rows) sources.add(textAt(texts.label_source, row));
  const names = new Set(
    [...sources].flatMap((source) => (source.toLowerCase() || "human").split(", ")),
  );
  return names.size === 0 ? ["human"] : [...names].sort();
}

function keptCells({ kept }: Table, rows: Uint32Array): Map<string, unknown[]> {
  return new Map(
    [...kept].map(([column, cells]) => [column, Array.from(rows, (row) => cells[row] ?? null)]),
  );
}
