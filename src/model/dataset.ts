import type { Warning } from "./errors.js";
import type { Reading } from "./reading.js";
import type { Answer, ReadAs, Scale } from "./scale.js";

/**
 * Everything that was read, in columns. The same rows in any order give the same dataset, so no
 * result depends on row order. Arrays with equal content may be one array: never write to them.
 */
export interface Dataset {
  /** In natural order of check, grader, version, rubric and slice. */
  groups: Group[];
  /** An item's name from its id; null for a row that came without one. */
  itemName(id: number): string | null;
  /** Names for `Labels.rater`, sorted. */
  raters: readonly string[];
  /** Names for `Answers.run`, in natural order. */
  runs: readonly string[];
  reading: Reading;
  warnings: Warning[];
}

/** What tells one group from another. Groups are never pooled silently. */
export interface GroupKey {
  check: string;
  grader: string;
  version: string | null;
  rubric: string | null;
  /** The value of each `--by` column; null without `--by`. */
  slice: Record<string, string> | null;
}

/** One check, as answered by one version of one grader. */
export interface Group {
  key: GroupKey;
  /** False where the grader's name is only its file's name. Such a name is never pinned. */
  graderNamed: boolean;
  /** False where rows came without an `item`. Such items cannot be paired, joined or audited. */
  itemsNamed: boolean;
  /** Positions, among the inputs, of those that gave this group rows. */
  inputs: number[];
  scale: Scale;
  /** Absent where the answers speak for themselves. */
  readAs?: ReadAs;
  items: Items;
  answers: Answers;
  labels: Labels;
  /** Who made the labels, sorted: "human" unless `label_source` says otherwise. */
  labelSources: string[];
}

/** The item table: one row for each item that the grader answered or failed to answer. */
export interface Items {
  length: number;
  /** Ascending, and shared by all groups, so that two groups pair by a merge. */
  id: Uint32Array;
  /** From the item's name (or an unnamed row's content). It seeds every choice made per item. */
  hash: Uint32Array;
  /** How many identical items the row stands for. */
  count: Float64Array;
  /** The chance of being sent for labelling; NaN where not given, null if never given. */
  sampleRate: Float64Array | null;
  /** The share of raters who pass the item. NaN if it is unlabelled or nothing says what passes. */
  passShare: Float64Array;
  /** Item `i` has the answers from `answerStart[i]` up to `answerStart[i + 1]`: its repeats. */
  answerStart: Uint32Array;
  /** Likewise its labels: none if it is unlabelled. */
  labelStart: Uint32Array;
}

/** One row per answer, ordered by item, then run, time and content. See `Answer` for the fields. */
export interface Answers {
  length: number;
  /** NaN marks a grader failure, whose other fields mean nothing. */
  score: Float64Array;
  predicted: Int32Array;
  value: Float64Array;
  /** `scale.classes.length` probabilities per row. */
  distribution: Float64Array | null;
  /** The rest are null when no row has them, and NaN (-1 for `run`) on a row without. */
  confidence: Float64Array | null;
  run: Int32Array | null;
  /** Milliseconds since 1970, UTC. */
  time: Float64Array | null;
  latencyMs: Float64Array | null;
  costUsd: Float64Array | null;
  /** The cells of the columns that the reader was asked to keep, where the input has them. */
  extra?: ReadonlyMap<string, readonly unknown[]>;
}

/** One row per rater's standing label, ordered by item. A share such as 0.6 becomes two rows. */
export interface Labels {
  length: number;
  /** Index into the scale's classes; -1 for a `pass` or `fail` that names no single class. */
  class: Int32Array;
  /** 1 passes, 0 fails, -1 where nothing says what passes. */
  passes: Int8Array;
  /** This label's part of its item. An item's shares sum to 1. */
  share: Float64Array;
  /**
   * Index into the dataset's raters; -1 if unnamed; -2 for half of a share, or a vote beside an
   * answer with no rater. Null if all are -1.
   */
  rater: Int32Array | null;
  /** As `Answers.extra`. */
  extra?: ReadonlyMap<string, readonly unknown[]>;
}

export function isFailure(answers: Answers, row: number): boolean {
  return Number.isNaN(answers.score[row]);
}

export function isLabelled(items: Items, item: number): boolean {
  return items.labelStart[item + 1]! > items.labelStart[item]!;
}

export function answerAt({ answers, scale }: Group, row: number): Answer {
  const width = scale.classes.length;
  return {
    predicted: answers.predicted[row]!,
    value: answers.value[row]!,
    distribution: answers.distribution?.subarray(row * width, (row + 1) * width) ?? null,
  };
}
