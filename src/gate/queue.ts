import * as z from "zod/mini";
import { digest, type Part } from "../read/content.js";
import { appendLog, LOG_FORMAT, readLog } from "./log-file.js";

/** One check of one item, waiting for a label. It holds all that a reviewer needs. */
export interface QueueEntry {
  item: string;
  check: string;
  /** As the answers state it, or else the fingerprint. */
  rubric: string | null;
  fingerprint: string | null;
  content_hash: string;
  /** `audit`, or the reason for the review. */
  reason: string;
  /** The chance that it had of being queued, by either route. */
  sample_rate: number;
  /** What the gate made of the grader's answer. */
  grader: { decision: string; score: number | null; why: string };
  question: string | null;
  choices: Choice[];
  content: Part[];
}

export interface Choice {
  label: string;
  description: string | null;
  passes: boolean;
}

const maybe = z.nullable(z.string());
const queueLine = z.object({
  format: z.literal(LOG_FORMAT),
  item: z.string(),
  check: z.string(),
  rubric: maybe,
  fingerprint: maybe,
  content_hash: z.string(),
  reason: z.string(),
  sample_rate: z.number(),
  grader: z.object({ decision: z.string(), score: z.nullable(z.number()), why: z.string() }),
  question: maybe,
  choices: z.array(z.object({ label: z.string(), description: maybe, passes: z.boolean() })),
  content: z.array(z.object({ name: z.string(), text: z.string() })),
});

/** Every entry ever queued, the oldest first. */
export function readQueue(path: string): QueueEntry[] {
  return readLog(path, queueLine, "review queue");
}

/** Names the thing to be labelled, and gives away nothing about why. */
export function entryId({ item, check, rubric, fingerprint, content_hash }: QueueEntry): string {
  return `q-${digest([item, check, rubric, fingerprint, content_hash])}`;
}

/** A later entry for an item and check replaces the earlier, as when a change is revised. */
export function currentEntries(entries: readonly QueueEntry[]): Map<string, QueueEntry> {
  return new Map(entries.map((entry) => [slotOf(entry), entry]));
}

/** Queues the entries that are not there yet, and says how many that was. */
export function enqueue(path: string, entries: QueueEntry[]): number {
  if (entries.length === 0) return 0;
  return appendLog(path, () => {
    const queued = currentEntries(readQueue(path));
    if (queued.size === 0) return entries;
    return entries.filter((entry) => {
      const earlier = queued.get(slotOf(entry));
      if (earlier === undefined || entryId(earlier) !== entryId(entry)) return true;
      // Graded again, an audited item may fall in the band, where it was sure to be queued.
      return entry.sample_rate > earlier.sample_rate;
    });
  });
}

export function slotOf({ item, check }: { item: string; check: string }): string {
  return JSON.stringify([item, check]);
}
