import { YES } from "../model/scale.js";
import { keyOf, OUTCOMES, YES_NO } from "../read/fields/words.js";
import { type QueueEntry, slotOf } from "./queue.js";

/** A line of the store, or a row of a label file. What it does not state is null. */
export interface Label {
  item: string;
  check: string;
  /** Null takes back the rater's earlier label. */
  label: string | null;
  rater: string | null;
  /** NaN if not stated. */
  time: number;
  rubric: string | null;
  fingerprint: string | null;
  contentHash: string | null;
  source: string | null;
  /** Why it was queued. */
  reason: string | null;
}

/** A label that stands, and whether it passes the item. */
export interface Vote {
  rater: string | null;
  label: string;
  passes: boolean;
}

/** Finds the labels of an item and check. */
export function indexLabels(
  labels: readonly Label[],
): (of: { item: string; check: string }) => Label[] {
  const bySlot = new Map<string, Label[]>();
  for (const label of labels) {
    const slot = slotOf(label);
    if (bySlot.has(slot)) bySlot.get(slot)!.push(label);
    else bySlot.set(slot, [label]);
  }
  return (of) => (bySlot.size > 0 && bySlot.get(slotOf(of))) || [];
}

/** Whether a label was given for just this rubric and content. */
export function isFor(entry: QueueEntry, label: Label): boolean {
  const sameQuestion = label.fingerprint === null || label.fingerprint === entry.fingerprint;
  return label.contentHash === entry.content_hash && label.rubric === entry.rubric && sameQuestion;
}

export function isHuman({ source }: Label): boolean {
  return source === null || source.toLowerCase() === "human";
}

/** Each person's last word. Labels without a rater's name all stand, as nothing shows a correction. */
export function votesOn(entry: QueueEntry, labels: readonly Label[]): Vote[] {
  const latest = new Map<string | Label, Label>();
  for (const label of labels.filter(isHuman)) {
    const key = label.rater?.toLowerCase() ?? label;
    if (!(label.time < (latest.get(key)?.time ?? Number.NaN))) latest.set(key, label);
  }
  return [...latest.values()].flatMap(({ rater, label }) => {
    const meaning = label === null ? undefined : meaningOf(entry, label);
    return meaning ? [{ rater, label: meaning.label, passes: meaning.passes }] : [];
  });
}

/** The majority's outcome, as for bands. Null on a tie or without votes. */
export function outcomeOf(votes: readonly Vote[]): "pass" | "fail" | null {
  const lead = votes.reduce((sum, { passes }) => sum + (passes ? 1 : -1), 0);
  return lead === 0 ? null : lead > 0 ? "pass" : "fail";
}

/** The choice that a label names, in any usual spelling. `pass` and `fail` always name an outcome. */
export function meaningOf(
  { choices }: QueueEntry,
  text: string,
): Pick<Vote, "label" | "passes"> | undefined {
  const key = keyOf(text);
  const named = (name: string) => choices.find(({ label }) => keyOf(label) === name);
  if (named(key)) return named(key);
  const outcome = OUTCOMES.get(key);
  if (outcome !== undefined)
    return { label: outcome === YES ? "pass" : "fail", passes: outcome === YES };
  return YES_NO.has(key) ? named(YES_NO.get(key) === YES ? "yes" : "no") : undefined;
}
