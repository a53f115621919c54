import type { Group } from "../../model/dataset.js";
import { gather, positionsWhere } from "../../stats/sample.js";
import type { LabelWeights } from "../sampling/types.js";

/** Two groups with the same item table, the earlier first. */
export type Aligned = readonly [Group, Group];

/** The items that two groups share, as rows of each one's item table. */
export interface Match {
  before: Uint32Array;
  after: Uint32Array;
}

export const NO_MATCH: Match = { before: new Uint32Array(), after: new Uint32Array() };

/** Null where rows are not known to be the same items: they have no names, or are counts. */
export function matchItems(before: Group, after: Group): Match | null {
  if (!before.itemsNamed || !after.itemsNamed) return null;
  const [first, second] = [before.items, after.items];
  const most = Math.min(first.length, second.length);
  const match = { before: new Uint32Array(most), after: new Uint32Array(most) };
  let found = 0;
  for (let a = 0, b = 0; a < first.length && b < second.length; ) {
    if (first.id[a]! < second.id[b]!) a++;
    else if (first.id[a]! > second.id[b]!) b++;
    else if (first.count[a] !== second.count[b]) return null;
    else {
      match.before[found] = a++;
      match.after[found++] = b++;
    }
  }
  return { before: match.before.subarray(0, found), after: match.after.subarray(0, found) };
}

/** The rows of an item table that are not among these rising ones. */
export function otherRows(length: number, rows: Uint32Array): Uint32Array {
  let next = 0;
  return positionsWhere(length, (row) => row !== rows[next] || !++next);
}

/** The group, kept to these rising rows of its item table. */
export function selectItems(group: Group, rows: Uint32Array): Group {
  const { items, answers, labels } = group;
  if (rows.length === items.length) return group;
  const answered = selectRanges(items.answerStart, rows);
  const labelled = selectRanges(items.labelStart, rows);
  const ofAnswers = <Column extends Float64Array | Int32Array | null>(column: Column) =>
    (column && gather(column, answered.rows)) as Column;
  const width = group.scale.classes.length;
  return {
    ...group,
    items: {
      length: rows.length,
      id: gather(items.id, rows),
      hash: gather(items.hash, rows),
      count: gather(items.count, rows),
      sampleRate: items.sampleRate && gather(items.sampleRate, rows),
      passShare: gather(items.passShare, rows),
      answerStart: answered.start,
      labelStart: labelled.start,
    },
    answers: {
      length: answered.rows.length,
      score: ofAnswers(answers.score),
      predicted: ofAnswers(answers.predicted),
      value: ofAnswers(answers.value),
      distribution:
        answers.distribution &&
        answers.distribution
          .subarray(0, answered.rows.length * width)
          .map((_, at) => answers.distribution![cellOf(answered.rows, at, width)]!),
      confidence: ofAnswers(answers.confidence),
      run: ofAnswers(answers.run),
      time: ofAnswers(answers.time),
      latencyMs: ofAnswers(answers.latencyMs),
      costUsd: ofAnswers(answers.costUsd),
    },
    labels: {
      length: labelled.rows.length,
      class: gather(labels.class, labelled.rows),
      passes: gather(labels.passes, labelled.rows),
      share: gather(labels.share, labelled.rows),
      rater: labels.rater && gather(labels.rater, labelled.rows),
    },
  };
}

function cellOf(rows: Uint32Array, at: number, width: number): number {
  return rows[Math.floor(at / width)]! * width + (at % width);
}

function selectRanges(starts: Uint32Array, items: Uint32Array) {
  const start = new Uint32Array(items.length + 1);
  const rows = new Uint32Array(starts.at(-1)!);
  let length = 0;
  for (let at = 0; at < items.length; at++) {
    for (let row = starts[items[at]!]!; row < starts[items[at]! + 1]!; row++) rows[length++] = row;
    start[at + 1] = length;
  }
  return { start, rows: rows.subarray(0, length) };
}

/** The weights that go with `selectItems`. */
export function selectWeights(weights: LabelWeights, rows: Uint32Array): LabelWeights {
  const { sampling, weight, rates } = weights;
  const selected = { sampling, weight: weight && gather(weight, rows) };
  if (rates === undefined) return selected;
  if (rates.own.length === rows.length) return weights;
  // An item that was dropped may lie beyond any line, so the lowest rate of all holds everywhere.
  const least = new Float64Array(rows.length).fill(rates.least.reduce((a, b) => Math.min(a, b), 1));
  return { ...selected, rates: { own: gather(rates.own, rows), least, partial: weight !== null } };
}
