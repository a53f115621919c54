import type { Labels } from "../../model/dataset.js";
import { NO, YES } from "../../model/scale.js";
import { denoise } from "../../stats/denoise.js";
import { sortRange } from "../groups/repeats.js";
import type { Meaning } from "../scales/understand.js";
import { DUPLICATE, NO_LABEL, NOT_APPLICABLE, REPLACED, type Table, USED } from "../table/table.js";
import type { Label } from "./meaning.js";
import type { Candidates } from "./pool.js";

export interface Standing {
  labels: Labels;
  labelStart: Uint32Array;
  passShare: Float64Array;
  /** The table's row behind each label. */
  rows: Uint32Array;
  /** The items whose rows, beside answers and with no rater, give different labels. */
  disputed: number[];
}

export interface LabelSources {
  table: Table;
  familyOf: Uint16Array;
  /** Each rater's place among the dataset's raters; -1 for none. */
  raterRanks: Int32Array;
}

const UNNAMED = -1;
const PART_OF_SHARE = -2;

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
  const labelAt = (row: number) => byCode[codes?.[row] ?? 0];
  const raterAt = (row: number) => raterRanks[raters?.[row] ?? 0]!;
  const setAside = (row: number, reason: number) => {
    if (fate[row] !== USED) fate[row] = reason;
  };
  const take = (row: number, rater: number) => {
    const label = labelAt(row);
    if (typeof label !== "object") return setAside(row, NOT_APPLICABLE);
    fate[row] = USED;
    out.add(label, rater, row);
  };
  const differ = (a: number, b: number) => compareLabels(labelAt(a), labelAt(b));
  const inOrder = (a: number, b: number) =>
    raterAt(a) - raterAt(b) || (raterAt(a) === UNNAMED && differ(a, b)) || a - b;

  let given = new Uint32Array(8);
  function takeUnnamed(end: number, item: number): void {
    let [firstBeside, split] = [-1, false];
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
      if (!(times?.[given[at]!]! < times?.[latest]!)) latest = given[at]!;
    for (let at = from; at < to; at++) {
      const row = given[at]!;
      setAside(row, differ(row, latest) === 0 ? DUPLICATE : REPLACED);
      // Of two copies beside answers, the one whose answer counts makes the other a duplicate.
      if (
        fate[row] === USED &&
        fate[latest] !== USED &&
        familyOf[latest] !== 0 &&
        differ(row, latest) === 0
      )
        latest = row;
    }
    take(latest, raterAt(latest));
  }

  for (let item = 0; item < items; item++) {
    const [from, to] = [candidates.start[item]!, candidates.start[item + 1]!];
    if (to - from > given.length) given = new Uint32Array(2 * (to - from));
    let size = 0;
    for (let at = from; at < to; at++) {
      const row = candidates.rows[at]!;
      const label = labelAt(row);
      if (label !== "blank" && label !== undefined) given[size++] = row;
      else if (familyOf[row] === 0)
        setAside(row, table.numbers.sample_rate?.[row]! >= 0 ? USED : NO_LABEL);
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
    out.endItem(item);
  }
  return { ...out.finish(), disputed };
}

function compareLabels(a: Meaning["labels"][number], b: Meaning["labels"][number]): number {
  if (typeof a !== "object" || typeof b !== "object")
    return Number(typeof a === "object") - Number(typeof b === "object");
  return a.class - b.class || a.passes - b.passes || (a.share ?? 1) - (b.share ?? 1);
}

/** Writes items' labels one after another, sharing each item equally among its raters. */
class LabelWriter {
  private readonly labels: Labels & { rater: Int32Array };
  private readonly rows: Uint32Array;
  private readonly labelStart: Uint32Array;
  private readonly passShare: Float64Array;
  private size = 0;
  private votes = 0;

  constructor(most: number, items: number) {
    this.labels = {
      length: most,
      class: new Int32Array(most),
      passes: new Int8Array(most),
      share: new Float64Array(most),
      rater: new Int32Array(most),
    };
    this.rows = new Uint32Array(most);
    this.labelStart = new Uint32Array(items + 1);
    this.passShare = new Float64Array(items);
  }

  add(label: Label, rater: number, row: number): void {
    this.votes++;
    if (label.share === undefined) return this.write(label.class, label.passes, 1, rater, row);
    this.write(NO, 1 - label.passes, denoise(1 - label.share), PART_OF_SHARE, row);
    this.write(YES, label.passes, label.share, PART_OF_SHARE, row);
  }

  endItem(item: number): void {
    const { passes, share } = this.labels;
    let passing = 0;
    for (let at = this.labelStart[item]!; at < this.size; at++) {
      passing += passes[at]! < 0 ? Number.NaN : passes[at]! * share[at]!;
      share[at]! /= this.votes;
    }
    this.passShare[item] = this.votes === 0 ? Number.NaN : passing / this.votes;
    this.labelStart[item + 1] = this.size;
    this.votes = 0;
  }

  finish(): Omit<Standing, "disputed"> {
    const { labels, size, labelStart, passShare } = this;
    const rater = labels.rater.subarray(0, size);
    return {
      labels: {
        length: size,
        class: labels.class.subarray(0, size),
        passes: labels.passes.subarray(0, size),
        share: labels.share.subarray(0, size),
        rater: rater.some((rank) => rank !== UNNAMED) ? rater : null,
      },
      labelStart,
      passShare,
      rows: this.rows.subarray(0, size),
    };
  }

  private write(
    classIndex: number,
    passes: number,
    share: number,
    rater: number,
    row: number,
  ): void {
    const { labels } = this;
    const at = this.size++;
    labels.class[at] = classIndex;
    labels.passes[at] = passes;
    labels.share[at] = share;
    labels.rater[at] = rater;
    this.rows[at] = row;
  }
}
