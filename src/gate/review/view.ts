import type { Part } from "../../read/content.js";
import type { Choice, QueueEntry } from "../queue.js";

/** All that the page is ever told. */
export interface View {
  rater: string;
  total: number;
  done: number;
  /** Passed over in this sitting, and still waiting. */
  skipped: number;
  /** Null when nothing is left. */
  card: Card | null;
  canUndo: boolean;
  reveal: Reveal | null;
}

/** A question to answer, with nothing of the grader's answer or of why it is asked. */
export interface Card extends Pick<QueueEntry, "item" | "check" | "question"> {
  id: string;
  choices: Choice[];
  content: Part[];
}

/** The grader's side of an item, once the rater has labelled all that was asked about it. */
export interface Reveal {
  item: string;
  checks: (Pick<QueueEntry, "check" | "reason" | "grader"> & { label: string })[];
}

export type Action =
  | { type: "look" | "undo" | "unskip" }
  | { type: "skip"; id: string }
  | { type: "label"; id: string; label: string; note: string };
