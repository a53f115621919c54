import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod/mini";
import type { Label } from "./labels.js";
import { appendLog, LOG_FORMAT, readLog } from "./log-file.js";
import type { QueueEntry } from "./queue.js";

/** What a rater says about a queued item. A null label takes back their earlier one. */
export interface Judgement {
  entry: QueueEntry;
  rater: string;
  label: string | null;
  note: string;
  source?: string | undefined;
}

const maybe = z.nullish(z.string());
const storedLabel = z.object({
  format: z.literal(LOG_FORMAT),
  item: z.string(),
  check: z.string(),
  label: z.nullable(z.string()),
  rater: maybe,
  time: maybe,
  rubric: maybe,
  fingerprint: maybe,
  content_hash: maybe,
  label_source: maybe,
  reason: maybe,
});

export function readStore(path: string): Label[] {
  return readLog(path, storedLabel, "label store").map((line) => ({
    item: line.item,
    check: line.check,
    label: line.label,
    rater: line.rater ?? null,
    time: Date.parse(line.time ?? ""),
    rubric: line.rubric ?? null,
    fingerprint: line.fingerprint ?? null,
    contentHash: line.content_hash ?? null,
    source: line.label_source ?? null,
    reason: line.reason ?? null,
  }));
}

/** Adds the judgements to the store, all or none. Once this returns, no crash can lose them. */
export function storeJudgements(path: string, judgements: readonly Judgement[]): void {
  const isNew = !existsSync(path);
  appendLog(path, () => {
    const raters = new Set<string | null>(judgements.map(({ rater }) => rater));
    // Time orders a rater's lines after a merge, so it must not run backwards with the clock.
    const start = readStore(path)
      .filter(({ rater, time }) => raters.has(rater) && !Number.isNaN(time))
      .reduce((latest, { time }) => Math.max(latest, time + 1), Date.now());
    return judgements.map((judgement, index) => lineOf(judgement, start + index));
  });
  if (isNew && judgements.length > 0) mergeByUnion(path);
}

function lineOf({ entry, rater, label, note, source }: Judgement, time: number) {
  return {
    item: entry.item,
    check: entry.check,
    label,
    rater,
    time: new Date(time).toISOString(),
    rubric: entry.rubric,
    fingerprint: entry.fingerprint,
    content_hash: entry.content_hash,
    reason: entry.reason,
    sample_rate: entry.sample_rate,
    label_source: source ?? "human",
    ...(note !== "" && { note }),
  };
}

/** Without this, git takes two branches that each added labels for a conflict. */
function mergeByUnion(store: string): void {
  const attributes = join(dirname(store), ".gitattributes");
  const rule = `/${basename(store).replace(/[\s*?[\]\\]/g, "?")} merge=union`;
  try {
    const present = existsSync(attributes) ? readFileSync(attributes, "utf8") : "";
    if (present.includes(rule)) return;
    appendFileSync(attributes, `${present === "" || present.endsWith("\n") ? "" : "\n"}${rule}\n`);
  } catch {
    // The label is saved, and must not be reported as lost. At worst a merge is done by hand.
  }
}
