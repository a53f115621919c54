import { InputError, quote } from "../../model/errors.js";
import { currentEntries } from "../queue.js";
import { storeJudgements } from "../store.js";
import {
  inBlindOrder,
  type ReviewFiles,
  requireQueue,
  standingVotes,
  type Task,
  voteOf,
  waitsFor,
} from "./tasks.js";
import type { Action, Card, Reveal, View } from "./view.js";

/** One rater's sitting. The store is read afresh for each view, so others' labels count at once. */
export class Session {
  private readonly tasks: Task[];
  private readonly skipped = new Set<Task>();
  /** What undo takes back, the latest last. */
  private readonly history: { task: Task; labelled: boolean }[] = [];
  private returnedTo: Task | undefined;

  constructor(
    private readonly files: ReviewFiles,
    private readonly rater: string,
  ) {
    const votes = standingVotes(files.store);
    const tasks = inBlindOrder(currentEntries(requireQueue(files.queue)).values());
    this.tasks = tasks.filter(({ entry }) => waitsFor(rater, votes(entry)));
  }

  /** A label is on the disk before this returns. If it throws, nothing has changed. */
  act(action: Action): View {
    if (action.type === "label") this.label(this.taskNamed(action.id), action.label, action.note);
    else if (action.type === "skip") this.skip(this.taskNamed(action.id));
    else if (action.type === "undo") this.undo();
    else if (action.type === "unskip") this.skipped.clear();
    return this.view();
  }

  private label(task: Task, label: string, note: string): void {
    if (!task.entry.choices.some((choice) => choice.label === label))
      throw new InputError(`${quote(label)} is not one of the answers.`, "Reload the page.");
    this.save(task, label, note.trim());
    this.history.push({ task, labelled: true });
  }

  private skip(task: Task): void {
    this.skipped.add(task);
    this.history.push({ task, labelled: false });
  }

  private undo(): void {
    const last = this.history.at(-1);
    if (last === undefined) return;
    if (last.labelled) this.save(last.task, null, "");
    this.history.pop();
    this.skipped.delete(last.task);
    this.returnedTo = last.task;
  }

  private save({ entry }: Task, label: string | null, note: string): void {
    storeJudgements(this.files.store, [{ entry, rater: this.rater, label, note }]);
  }

  private taskNamed(id: string): Task {
    const task = this.tasks.find((one) => one.id === id);
    if (task === undefined)
      throw new InputError("That item is not in the queue.", "Reload the page.");
    return task;
  }

  private view(): View {
    const votes = standingVotes(this.files.store);
    const waiting = this.tasks.filter(({ entry }) => waitsFor(this.rater, votes(entry)));
    const ahead = waiting.filter((task) => !this.skipped.has(task));
    const next = ahead.find((task) => task === this.returnedTo) ?? ahead[0];
    const last = this.history.at(-1);
    const item = last?.labelled ? last.task.entry.item : undefined;
    // One check's reason would give away that the whole item is an audit.
    const finished = item !== undefined && !waiting.some(({ entry }) => entry.item === item);
    return {
      rater: this.rater,
      total: this.tasks.length,
      done: this.tasks.length - waiting.length,
      skipped: waiting.length - ahead.length,
      card: next ? cardOf(next) : null,
      canUndo: last !== undefined,
      reveal: finished ? this.reveal(item, votes) : null,
    };
  }

  private reveal(item: string, votes: ReturnType<typeof standingVotes>): Reveal {
    const checks = this.tasks.flatMap(({ entry }) => {
      const label = entry.item === item ? voteOf(this.rater, votes(entry))?.label : undefined;
      const { check, reason, grader } = entry;
      return label === undefined ? [] : { check, label, reason, grader };
    });
    return { item, checks };
  }
}

function cardOf({ id, entry: { item, check, question, choices, content } }: Task): Card {
  return { id, item, check, question, choices, content };
}
