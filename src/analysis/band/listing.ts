import type { Dataset } from "../../model/dataset.js";
import { chosenRun, labelText } from "../../model/item.js";
import { lowestRanked } from "../../stats/order.js";
import type { ScoredItems } from "./scored-items.js";
import type { ItemList } from "./types.js";

const MOST_LISTED = 50;

/**
 * The first rows in rising order of `rank`, for a person to read.
 * @param items How many of a row's items belong in the list; 0 leaves the row out.
 */
export function listItems(
  dataset: Dataset,
  { group, score, seed }: ScoredItems,
  items: (row: number) => number,
  rank: (row: number) => number,
): ItemList {
  const rows: number[] = [];
  let total = 0;
  for (let row = 0; row < score.length; row++) {
    const count = Number.isNaN(score[row]) ? 0 : items(row);
    if (!(count > 0)) continue;
    total += count;
    rows.push(row);
  }
  const entry = (row: number) => ({
    item: dataset.itemName(group.items.id[row]!),
    score: score[row]!,
    answer:
      group.scale.classes[group.answers.predicted[chosenRun(group.items, row, seed)]!] ?? null,
    label: labelText(group, row),
  });
  return { total, items: lowestRanked(rows, rank, MOST_LISTED).map(entry) };
}
