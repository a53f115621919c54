import { type Dataset, type Group, isLabelled } from "../../model/dataset.js";
import { labelText } from "../../model/item.js";
import { lowestRanked } from "../../stats/order.js";
import { labelShare, termsOf } from "../measure/terms.js";
import type { Confidence } from "./types.js";

const MOST_LISTED = 25;

/** Items that some run answered against most raters, with a confidence above `sure`. */
export function sureAndWrong(
  dataset: Dataset,
  group: Group,
  confidence: Float64Array,
  sure: number,
): Confidence["sureAndWrong"] {
  const { items, answers, scale } = group;
  const terms = termsOf(group);
  const itemOfRow = new Map<number, number>();
  let total = 0;
  for (let item = 0; terms && item < items.length; item++) {
    let surest = sure;
    let surestRow = -1;
    for (let row = items.answerStart[item]!; row < items.answerStart[item + 1]!; row++) {
      if (!(confidence[row]! > surest) || !isLabelled(items, item)) continue;
      if (labelShare(group, terms, item, terms.answered(row)) >= 0.5) continue;
      surest = confidence[row]!;
      surestRow = row;
    }
    if (surestRow < 0) continue;
    itemOfRow.set(surestRow, item);
    total += items.count[item]!;
  }
  const entry = (row: number) => ({
    item: dataset.itemName(items.id[itemOfRow.get(row)!]!),
    score: answers.score[row]!,
    answer: scale.classes[answers.predicted[row]!] ?? null,
    label: labelText(group, itemOfRow.get(row)!),
    confidence: confidence[row]!,
  });
  const listed = lowestRanked([...itemOfRow.keys()], (row) => -confidence[row]!, MOST_LISTED);
  return { total, items: listed.map(entry) };
}
