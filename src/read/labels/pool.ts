import { DEFAULT_CHECK, plainName } from "../fields/names.js";
import { bucket, type Family, type Partition } from "../groups/partition.js";
import { contextAt, MALFORMED, NO_ITEMS, numberAt, type Table } from "../table/table.js";

/** For each check, the rows whose labels another row may need, ordered by item. Null is no check. */
export type Pool = Map<string | null, Uint32Array>;

/** The rows that may label each item: those from `start[i]` up to `start[i + 1]`. */
export interface Candidates {
  rows: Uint32Array;
  start: Uint32Array;
}

/** An empty label, with a rater and a time, takes back that rater's earlier one. */
export function withdraws(table: Table, row: number): boolean {
  const { texts, numbers } = table;
  const signed = Boolean(texts.rater.codes?.[row]) && numberAt(numbers.time, row) >= 0;
  return signed && !texts.label.codes?.[row] && contextAt(table, row).file.role === "labels";
}

export function poolLabels(table: Table, { families, familyOf }: Partition): Pool {
  const { context, fate, item, items } = table;
  const labels = table.texts.label.codes;
  const rates = table.numbers.sample_rate;
  const checkOf = labelChecks(table, families);
  const checks = [...new Set(checkOf)];
  const numbers = checkOf.map((check) => checks.indexOf(check) + 1);
  const shared = new Uint8Array(checks.length + 1);
  families.forEach(({ key }, at) => {
    if (key.check === families[at + 1]?.key.check) shared[checks.indexOf(key.check) + 1] = 1;
  });
  const lends = (row: number) =>
    item[row] !== items.count &&
    fate[row] !== MALFORMED &&
    fate[row] !== NO_ITEMS &&
    (Boolean(labels?.[row]) || numberAt(rates, row) >= 0 || withdraws(table, row));
  for (let row = 0; row < table.length; row++)
    if (familyOf[row] === 0 && lends(row)) shared[numbers[context[row]!]!] = 1;
  if (!shared.includes(1)) return new Map();

  const poolOf = new Uint32Array(table.length);
  for (let row = 0; row < table.length; row++) {
    const number = numbers[context[row]!]!;
    if (shared[number] && lends(row)) poolOf[row] = number;
  }
  const buckets = bucket(table.order, poolOf, checks.length + 1);
  return new Map(
    checks.flatMap((check, at) => (shared[at + 1] ? [[check, buckets[at + 1]!]] : [])),
  );
}

/** The check that each context's labels are for. Where one side has no names, only one check can be meant. */
function labelChecks({ contexts }: Table, families: readonly Family[]): (string | null)[] {
  const answered = new Set(families.map(({ key }) => key.check));
  const alike = new Map([...answered].map((check) => [plainName(check), check]));
  const [only = null] = answered.size === 1 ? answered : [];
  const unnamed = families.every((family) => family.contexts.every(({ check }) => check === ""));
  const oneNamed = new Set(contexts.map(({ check }) => check).filter(Boolean)).size === 1;
  return contexts.map(({ check }) => {
    if (check === "") return answered.has(DEFAULT_CHECK) ? DEFAULT_CHECK : only;
    if (unnamed && oneNamed) return DEFAULT_CHECK;
    return answered.has(check) ? check : (alike.get(plainName(check)) ?? check);
  });
}

/**
 * Finds the rows that label each of a family's items. A label beside another grader's answer
 * serves too, unless it has no rater and the item has such a label beside its own. A
 * sample rate always does.
 * @param own The family's own rows, by item.
 */
export function findCandidates(
  table: Table,
  familyOf: Uint16Array,
  family: Family,
  own: Candidates,
  pool: Uint32Array | undefined,
  purpose: "labels" | "rates" = "labels",
): Candidates {
  if (pool === undefined) return own;
  const { item, fate } = table;
  const labels = table.texts.label.codes;
  const raters = table.texts.rater.codes;
  const rubric = family.key.rubric ?? "";
  const applies = (row: number) => {
    const made = contextAt(table, row).rubric;
    return fate[row] !== MALFORMED && (made === "" || rubric === "" || made === rubric);
  };
  const start = new Uint32Array(own.start.length);
  let rows = new Uint32Array(own.rows.length);
  let size = 0;
  const take = (row: number) => {
    if (size === rows.length) {
      const larger = new Uint32Array(2 * size);
      larger.set(rows);
      rows = larger;
    }
    rows[size++] = row;
  };
  for (let index = 0, at = 0; index + 1 < start.length; start[++index] = size) {
    const first = own.rows[own.start[index]!]!;
    const id = item[first]!;
    if (id === table.items.count) take(first);
    let labelled = false;
    for (let mine = own.start[index]!; mine < own.start[index + 1]!; mine++)
      labelled ||= Boolean(labels?.[own.rows[mine]!]) && !raters?.[own.rows[mine]!];
    for (at = seek(pool, item, id, at); at < pool.length && item[pool[at]!] === id; at++) {
      const row = pool[at]!;
      const borrowed = familyOf[row] !== 0 && familyOf[row] !== family.number;
      const outranked = purpose === "labels" && borrowed && labelled && !raters?.[row];
      const revised = table.isOtherRevision?.(
        row,
        own.rows.subarray(own.start[index], own.start[index + 1]),
      );
      if (!outranked && !revised && applies(row)) take(row);
    }
  }
  return { rows: rows.subarray(0, size), start };
}

/** The first position from `from` whose item is `id` or later. It gallops, as a small group skips far. */
function seek(pool: Uint32Array, item: Uint32Array, id: number, from: number): number {
  let at = from;
  while (at < pool.length && item[pool[at]!]! < id) {
    let step = 1;
    while (at + 2 * step < pool.length && item[pool[at + 2 * step]!]! < id) step *= 2;
    at += step;
  }
  return at;
}
