import { type Group, isFailure, isLabelled } from "../../model/dataset.js";

export interface GroupCounts {
  items: number;
  labelled: number;
  answers: number;
  failures: number;
}

/** A row with a `count` counts that many times. */
export function countsOf({ items, answers }: Group): GroupCounts {
  const counts = { items: 0, labelled: 0, answers: 0, failures: 0 };
  for (let item = 0; item < items.length; item++) {
    const count = items.count[item]!;
    counts.items += count;
    if (isLabelled(items, item)) counts.labelled += count;
    for (let row = items.answerStart[item]!; row < items.answerStart[item + 1]!; row++) {
      counts.answers += count;
      if (isFailure(answers, row)) counts.failures += count;
    }
  }
  return counts;
}
