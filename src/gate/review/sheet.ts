import { InputError, quote, quoteList } from "../../model/errors.js";
import { toCsv } from "../../render/csv.js";
import { type LabelRow, readLabelFiles } from "../label-files.js";
import { meaningOf } from "../labels.js";
import { currentEntries, entryId, type QueueEntry } from "../queue.js";
import { type Judgement, storeJudgements } from "../store.js";
import {
  inBlindOrder,
  type ReviewFiles,
  requireQueue,
  standingVotes,
  voteOf,
  waitsFor,
} from "./tasks.js";

const COLUMNS =
  "item check question text choices label note entry rubric fingerprint content_hash".split(" ");

/** Excel holds 32,767 characters in a cell, and spills the rest into rows of their own. */
const LONGEST_CELL = 32_000;

/** What waits for this rater, as CSV. Like the page, it has no score, reason or rate. */
export function exportSheet(
  { queue, store }: ReviewFiles,
  rater: string,
): { csv: string; rows: number } {
  const votes = standingVotes(store);
  const rows = inBlindOrder(currentEntries(requireQueue(queue)).values())
    .filter(({ entry }) => waitsFor(rater, votes(entry)))
    .map(({ id, entry }) => [
      entry.item,
      entry.check,
      entry.question,
      textOf(entry),
      choicesOf(entry),
      null,
      null,
      id,
      entry.rubric,
      entry.fingerprint,
      entry.content_hash,
    ]);
  // Without the mark, Excel does not take the file for UTF-8.
  return { csv: `\ufeff${toCsv(COLUMNS, rows)}`, rows: rows.length };
}

/** Adds a filled-in sheet's labels to the store, all or none. Importing twice adds nothing. */
export async function importSheet(
  { queue, store }: ReviewFiles,
  path: string,
  defaultRater: string,
): Promise<{ added: number; known: number; blank: number }> {
  const byId = entriesById(queue);
  const rows = await readLabelFiles([path], {}, []);
  const filled = rows.filter(({ label }) => label !== null);
  const judgements = new Map<string, Judgement>();
  for (const row of filled) {
    const judgement = judgementOf(row, byId.get(row.entry ?? ""), defaultRater);
    const key = JSON.stringify([row.entry, judgement.rater]);
    if (judgement.label !== (judgements.get(key) ?? judgement).label)
      throw new InputError(
        "An earlier row gives this item another label.",
        "Keep one.",
        row.place(),
      );
    judgements.set(key, judgement);
  }
  const votes = standingVotes(store);
  const fresh = [...judgements.values()].filter(
    ({ entry, rater, label }) => voteOf(rater, votes(entry))?.label !== label,
  );
  storeJudgements(store, fresh);
  return {
    added: fresh.length,
    known: filled.length - fresh.length,
    blank: rows.length - filled.length,
  };
}

/** Whether writing over this file would lose labels, or something that is no sheet at all. */
export async function holdsUnimportedWork(
  { queue, store }: ReviewFiles,
  path: string,
): Promise<boolean> {
  const byId = entriesById(queue);
  const votes = standingVotes(store);
  const isSafe = ({ entry: id, label, note }: LabelRow) => {
    if (label === null) return id !== null && note === "";
    const entry = byId.get(id ?? "");
    return (
      entry !== undefined &&
      votes(entry).some((vote) => vote.label === meaningOf(entry, label)?.label)
    );
  };
  return readLabelFiles([path], {}, []).then(
    (rows) => !rows.every(isSafe),
    () => true,
  );
}

/** Rows are matched by id, because a spreadsheet may rewrite an item's name, as 007 to 7. */
function entriesById(queue: string): Map<string, QueueEntry> {
  return new Map(requireQueue(queue).map((entry) => [entryId(entry), entry]));
}

function judgementOf(
  row: LabelRow,
  entry: QueueEntry | undefined,
  defaultRater: string,
): Judgement {
  if (entry === undefined) {
    const problem =
      row.entry === null
        ? "The row has no `entry`."
        : `The entry ${quote(row.entry)} is not in the queue.`;
    throw new InputError(
      problem,
      "Use a sheet from --export, with the queue that it came from.",
      row.place(),
    );
  }
  const meaning = meaningOf(entry, row.label!);
  if (meaning === undefined) {
    const remedy = `Write one of ${quoteList(entry.choices.map(({ label }) => label))}, or leave it empty.`;
    throw new InputError(
      `The label ${quote(row.label)} is not an answer to this check.`,
      remedy,
      row.place(),
    );
  }
  return {
    entry,
    rater: row.rater ?? defaultRater,
    label: meaning.label,
    note: row.note,
    source: row.source ?? undefined,
  };
}

function textOf({ content }: QueueEntry): string {
  const text = content
    .map((part) => (content.length > 1 ? `${part.name}:\n${part.text}` : part.text))
    .join("\n\n");
  if (text.length <= LONGEST_CELL) return text;
  return `[Cut short to fit a cell. Read it whole with calibrant review.]\n${text.slice(0, LONGEST_CELL)}`;
}

function choicesOf({ choices }: QueueEntry): string {
  return choices
    .map(
      ({ label, description, passes }) =>
        `${label} (${passes ? "passes" : "fails"})${description === null ? "" : `: ${description}`}`,
    )
    .join("\n");
}
