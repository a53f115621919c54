import { gather } from "../groups/gather.js";
import { sortRange } from "../groups/repeats.js";
import type { Meaning } from "../scales/meaning.js";
import {
  DUPLICATE,
  NO_LABEL,
  NOT_APPLICABLE,
  REPLACED,
  numberAt,
  type Table,
  USED,
} from "../table/table.js";
import { type Candidates, withdraws } from "./pool.js";
import { LabelWriter, PART_OF_SHARE, UNNAMED, type Written } from "./writer.js";

interface Standing extends Written {
  /** The items whose rows, beside answers and with no rater, give different labels. */
  disputed: number[];
  /** The items to which every rater says that the check does not apply. */
  inapplicable: number[];
}

export interface LabelSources {
  table: Table;
  familyOf: Uint16Array;
  /** Each rater's place among the dataset's raters; -1 for none. */
  raterRanks: Int32Array;
}

/** Settles which labels count: each rater's latest, and each that names no rater. */
export function standingLabels(
  sources: LabelSources,
  candidates: Candidates,
  { labels: byCode }: Meaning,
): Standing {
  const { table, familyOf, raterRanks } = sources;
  const { fate } = table;
  const codes = table.texts.label.codes;
  const raters = table.texts.rater.codes;
  const times = table.numbers.time;
  const items = candidates.start.length - 1;
  const shares = byCode.some((label) => typeof label === "object" && label.share !== undefined);
  const out = new LabelWriter(
    codes === null ? 0 : candidates.rows.length * (shares ? 2 : 1),
    items,
  );
  const disputed: number[] = [];
  const inapplicable: number[] = [];
  let excused = false;
  const labelAt = (row: number) => byCode[codes?.[row] ?? 0];
  const raterAt = (row: number) => raterRanks[raters?.[row] ?? 0]!;
  // A row that holds an answer has its fate from that.
  const settle = (row: number, reason: number) => {
    if (familyOf[row] === 0 && fate[row] !== USED) fate[row] = reason;
  };
  const take = (row: number, rater: number) => {
    const label = labelAt(row);
    excused ||= label === "not applicable";
    if (typeof label !== "object")
      return settle(row, label === "blank" ? NO_LABEL : NOT_APPLICABLE);
    settle(row, USED);
    out.add(label, rater, row);
  };
  const differ = (a: number, b: number) => compareLabels(labelAt(a), labelAt(b));
  const inOrder = (a: number, b: number) =>
    raterAt(a) - raterAt(b) || (raterAt(a) === UNNAMED && differ(a, b)) || a - b;

  const { rows, start } = candidates;
  const gathered = codes && gather(codes, rows);
  let given = new Uint32Array(8);
  /** Labels without a rater sort first, so they are those of `given` before `end`. */
  function takeUnnamed(end: number, item: number): void {
    let firstBeside = -1;
    let split = false;
    for (let at = 0; at < end; at++) {
      if (familyOf[given[at]!] === 0) continue;
      if (firstBeside < 0) firstBeside = given[at]!;
      split ||= differ(firstBeside, given[at]!) !== 0;
    }
    if (split) disputed.push(item);
    // A label beside each of five repeats is one label, and so is its copy in a label file.
    let copied = false;
    for (let at = 0; at < end; at++)
      copied ||=
        firstBeside >= 0 && familyOf[given[at]!] === 0 && differ(firstBeside, given[at]!) === 0;
    for (let at = 0; at < end; at++) {
      const row = given[at]!;
      if (familyOf[row] === 0) take(row, UNNAMED);
      else if (split) take(row, PART_OF_SHARE);
      else if (row === firstBeside && !copied) take(row, UNNAMED);
    }
  }
  function takeLatest(from: number, to: number): void {
    let latest = given[from]!;
    for (let at = from + 1; at < to; at++)
      if (!(numberAt(times, given[at]!) < numberAt(times, latest))) latest = given[at]!;
    for (let at = from; at < to; at++) {
      settle(given[at]!, differ(given[at]!, latest) === 0 ? DUPLICATE : REPLACED);
    }
    take(latest, raterAt(latest));
  }

  for (let item = 0; item < items; item++) {
    const from = start[item]!;
    const to = start[item + 1]!;
    if (to - from > given.length) given = new Uint32Array(2 * (to - from));
    let size = 0;
    for (let at = from; at < to; at++) {
      const row = rows[at]!;
      const label = byCode[gathered?.[at] ?? 0];
      if (label === "blank" ? withdraws(table, row) : label !== undefined) given[size++] = row;
      else if (familyOf[row] === 0)
        settle(row, numberAt(table.numbers.sample_rate, row) >= 0 ? USED : NO_LABEL);
    }
    if (size === 1) take(given[0]!, raterAt(given[0]!));
    else if (size > 1) {
      sortRange(given, 0, size, inOrder);
      for (let first = 0, end = 1; first < size; first = end++) {
        while (end < size && raterAt(given[end]!) === raterAt(given[first]!)) end++;
        if (raterAt(given[first]!) === UNNAMED) takeUnnamed(end, item);
        else takeLatest(first, end);
      }
    }
    if (out.endItem(item) === 0 && excused) inapplicable.push(item);
    excused = false;
  }
  return { ...out.finish(), disputed, inapplicable };
}

function compareLabels(a: Meaning["labels"][number], b: Meaning["labels"][number]): number {
  if (typeof a !== "object" || typeof b !== "object")
    return Number(typeof a === "object") - Number(typeof b === "object");
  return a.class - b.class || a.passes - b.passes || (a.share ?? 1) - (b.share ?? 1);
}
