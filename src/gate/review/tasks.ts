import { existsSync } from "node:fs";
import { InputError } from "../../model/errors.js";
import { digest } from "../../read/content.js";
import { indexLabels, isFor, outcomeOf, type Vote, votesOn } from "../labels.js";
import { entryId, type QueueEntry, readQueue } from "../queue.js";
import { readStore } from "../store.js";

export interface Task {
  id: string;
  entry: QueueEntry;
}

export interface ReviewFiles {
  queue: string;
  store: string;
}

export function requireQueue(path: string): QueueEntry[] {
  if (existsSync(path)) return readQueue(path);
  const remedy = "`calibrant gate` writes one when an item needs a label. Name it with --queue.";
  throw new InputError("There is no queue.", remedy, path);
}

/** An item's checks stay together. Otherwise the order is by hash, so that it tells nothing. */
export function inBlindOrder(entries: Iterable<QueueEntry>): Task[] {
  return [...entries]
    .map((entry) => ({ entry, id: entryId(entry), rank: digest(entry.item) }))
    .sort((a, b) => (a.rank + a.id < b.rank + b.id ? -1 : 1))
    .map(({ id, entry }) => ({ id, entry }));
}

/** Finds the labels that stand for an entry, as the store is at this moment. */
export function standingVotes(store: string): (entry: QueueEntry) => Vote[] {
  const labelsOf = indexLabels(readStore(store));
  return (entry) =>
    votesOn(
      entry,
      labelsOf(entry).filter((label) => isFor(entry, label)),
    );
}

/** Unlabelled, or split among other raters. */
export function waitsFor(rater: string, votes: readonly Vote[]): boolean {
  return outcomeOf(votes) === null && voteOf(rater, votes) === undefined;
}

export function voteOf(rater: string, votes: readonly Vote[]): Vote | undefined {
  return votes.find((vote) => vote.rater?.toLowerCase() === rater.toLowerCase());
}
