import { type Dataset, type Group, isLabelled } from "../../model/dataset.js";
import { chosenRun, labelText } from "../../model/item.js";
import { lowestRanked } from "../../stats/order.js";
import type { ItemList } from "../band/types.js";
import type { Aligned } from "./match.js";

const MOST_LISTED = 50;

/** One item, as two graders answered it. */
export interface PairedItem {
  item: string | null;
  label: string | null;
  baseline: ListedAnswer;
  candidate: ListedAnswer;
}

/** Both are null for a grader failure. `answer` is null for a rating. */
export interface ListedAnswer {
  answer: string | null;
  score: number | null;
}

/** The first of these rows in rising order of `rank`. */
export function listPaired(
  dataset: Dataset,
  [before, after]: Aligned,
  rows: Uint32Array,
  rank: (item: number) => number,
  seed: number,
): ItemList<PairedItem> {
  const total = rows.reduce((sum, item) => sum + before.items.count[item]!, 0);
  const items = lowestRanked(rows, (item) => rank(item) || 0, MOST_LISTED).map((item) => {
    return {
      item: dataset.itemName(before.items.id[item]!),
      label: isLabelled(before.items, item) ? labelText(before, item) : null,
      baseline: answerOf(before, item, seed),
      candidate: answerOf(after, item, seed),
    };
  });
  return { total, items };
}

export function scoreOf({ items, answers }: Group, item: number, seed: number): number {
  return answers.score[chosenRun(items, item, seed)]!;
}

function answerOf({ items, answers, scale }: Group, item: number, seed: number): ListedAnswer {
  const row = chosenRun(items, item, seed);
  const score = answers.score[row]!;
  if (Number.isNaN(score)) return { answer: null, score: null };
  return { answer: scale.classes[answers.predicted[row]!] ?? null, score };
}
