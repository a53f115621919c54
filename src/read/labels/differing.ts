import type { Group } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";
import { warnings } from "../warnings.js";

/** Warns where two graders of one check are judged by different labels for the same item. */
export function differingLabels(groups: readonly Group[]): Warning[] {
  return groups.flatMap((group, at) => {
    const other = groups[at - 1];
    if (other?.key.check !== group.key.check || other.key.rubric !== group.key.rubric) return [];
    if (group.key.slice !== null) return [];
    const count = countDiffering(group, other);
    return count === 0 ? [] : warnings.labelsDiffer(group.key, other.key.grader, count);
  });
}

function countDiffering(a: Group, b: Group): number {
  let count = 0;
  for (let left = 0, right = 0; left < a.items.length && right < b.items.length; ) {
    const gap = a.items.id[left]! - b.items.id[right]!;
    if (gap === 0 && differ(a, left, b, right)) count++;
    if (gap <= 0) left++;
    if (gap >= 0) right++;
  }
  return count;
}

function differ(a: Group, left: number, b: Group, right: number): boolean {
  const gap = Math.abs(a.items.passShare[left]! - b.items.passShare[right]!);
  if (!Number.isNaN(gap)) return gap > 0;
  const [one, other] = [firstClass(a, left), firstClass(b, right)];
  return one !== undefined && other !== undefined && one.toLowerCase() !== other.toLowerCase();
}

function firstClass({ items, labels, scale }: Group, item: number): string | undefined {
  const first = items.labelStart[item]!;
  return first < items.labelStart[item + 1]! ? scale.classes[labels.class[first]!] : undefined;
}
