import { type Dataset, type Group, isLabelled } from "../../model/dataset.js";
import { quote, type Warning } from "../../model/errors.js";
import { classShare } from "../../model/item.js";
import { passingFlags } from "../../model/scale.js";
import type { Match } from "./match.js";
import { classMap, shareClasses, widenScale } from "./scales.js";

/** Two groups that hold each shared item to the same labels. */
interface SharedLabels {
  before: Group;
  after: Group;
  /** Shared items whose labels in the two groups mostly differ. */
  conflicts: number;
  /** So many differ that the two are hardly about the same items, or the same question. */
  irreconcilable: boolean;
}

const NOISE = 1e-9;
const MOST_CONFLICTS = { share: 0.25, items: 5 };

/** A label given in one group holds for both. Where both give labels that differ, each counts half. */
export function shareLabels(before: Group, after: Group, match: Match): SharedLabels {
  const distance = labelDistance(before, after);
  const lenderOfBefore = new Int32Array(before.items.length).fill(-1);
  const lenderOfAfter = new Int32Array(after.items.length).fill(-1);
  let [twice, conflicts] = [0, 0];
  for (let pair = 0; pair < match.before.length; pair++) {
    const [a, b] = [match.before[pair]!, match.after[pair]!];
    const [hasBefore, hasAfter] = [isLabelled(before.items, a), isLabelled(after.items, b)];
    const apart = hasBefore && hasAfter ? distance(a, b) : 1;
    if (hasBefore && hasAfter) twice++;
    if (hasBefore && hasAfter && apart > 0.5) conflicts++;
    if (hasAfter && apart > NOISE) lenderOfBefore[a] = b;
    if (hasBefore && apart > NOISE) lenderOfAfter[b] = a;
  }
  return {
    before: withRates(borrow(before, after, lenderOfBefore), after, match.before, match.after),
    after: withRates(borrow(after, before, lenderOfAfter), before, match.after, match.before),
    conflicts,
    irreconcilable: conflicts > Math.max(MOST_CONFLICTS.items, MOST_CONFLICTS.share * twice),
  };
}

/** The reader says that each grader keeps its own labels, which is not so once they are shared. */
export function readerWarnings({ warnings }: Dataset): Warning[] {
  return warnings.filter(({ code }) => code !== "labels-differ-between-graders");
}

export function conflictWarning(check: string, conflicts: number, remedy: string): Warning {
  const items = conflicts === 1 ? "1 item has" : `${conflicts} items have`;
  const message = `On ${quote(check)}, ${items} one label beside one grader's answer and another beside the other's. ${remedy}`;
  return { code: "labels-conflict", message };
}

/** The share of an item's raters who would have to change for its two sets of labels to match. */
function labelDistance(first: Group, second: Group): (a: number, b: number) => number {
  const map = shareClasses(first.scale, second.scale) ? classMap(first.scale, second.scale) : null;
  const { items, labels } = first;
  return (a, b) => {
    let apart = Math.abs(items.passShare[a]! - second.items.passShare[b]!) || 0;
    for (let row = items.labelStart[a]!; map && row < items.labelStart[a + 1]!; row++) {
      const given = labels.class[row]!;
      if (given < 0) continue;
      const gap = classShare(first, a, given) - classShare(second, b, map[given]!);
      if (gap > apart) apart = gap;
    }
    return apart;
  };
}

/** @param lender For each item, the other group's item whose labels it takes as well; or -1. */
function borrow(narrow: Group, other: Group, lender: Int32Array): Group {
  const borrows = lender.some((item) => item >= 0);
  const group = widenScale(narrow, other);
  if (!borrows) return group;
  const { items, scale } = group;
  const most = group.labels.length + other.labels.length;
  const [classes, passes] = [new Int32Array(most), new Int8Array(most)];
  const shares = new Float64Array(most);
  const labelStart = new Uint32Array(items.length + 1);
  const passShare = new Float64Array(items.length).fill(Number.NaN);
  const flags = passingFlags(scale);
  let length = 0;

  const copier = (from: Group) => {
    const map = classMap(from.scale, scale);
    return (item: number, part: number): number => {
      let passing = 0;
      for (let row = from.items.labelStart[item]!; row < from.items.labelStart[item + 1]!; row++) {
        const given = map[from.labels.class[row]!] ?? -1;
        classes[length] = given;
        passes[length] = flags && given >= 0 ? Number(flags[given]) : from.labels.passes[row]!;
        shares[length] = part * from.labels.share[row]!;
        passing += passes[length]! < 0 ? Number.NaN : passes[length]! * shares[length]!;
        length++;
      }
      return passing;
    };
  };
  const [copyOwn, copyOther] = [copier(group), copier(other)];
  for (let item = 0; item < items.length; item++) {
    const lends = lender[item]! >= 0;
    const part = lends && isLabelled(items, item) ? 0.5 : 1;
    const passing = copyOwn(item, part) + (lends ? copyOther(lender[item]!, part) : 0);
    if (length > labelStart[item]!) passShare[item] = Math.min(1, passing);
    labelStart[item + 1] = length;
  }
  return {
    ...group,
    items: { ...items, labelStart, passShare },
    labels: {
      length,
      class: classes.subarray(0, length),
      passes: passes.subarray(0, length),
      share: shares.subarray(0, length),
      rater: null,
    },
    labelSources: [
      ...new Set([...(group.labels.length > 0 ? group.labelSources : []), ...other.labelSources]),
    ].sort(),
  };
}

/** An item's chance of being labelled by any route is the higher of the two that are given. */
function withRates(group: Group, other: Group, own: Uint32Array, others: Uint32Array): Group {
  const given = other.items.sampleRate;
  if (given === null || own.length === 0) return group;
  const { items } = group;
  const sampleRate = items.sampleRate?.slice() ?? new Float64Array(items.length).fill(Number.NaN);
  for (let pair = 0; pair < own.length; pair++) {
    const rate = given[others[pair]!]!;
    if (!Number.isNaN(rate) && !(sampleRate[own[pair]!]! >= rate)) sampleRate[own[pair]!] = rate;
  }
  return { ...group, items: { ...items, sampleRate } };
}
