import type { Dataset, Group } from "../model/dataset.js";
import { NO, YES } from "../model/scale.js";
import { PART_OF_SHARE } from "../read/labels/writer.js";
import { denoise } from "../stats/denoise.js";

/** A label as the standard table holds it. */
export interface LabelCells {
  label: string | number;
  rater: string | null;
  label_source: string | null;
}

/** An item's labels, split by where they must stand to be read back as they are. */
interface PlacedLabels {
  beside: LabelCells[];
  /** On rows of their own, which serve every grader of the check. */
  apart: LabelCells[];
}

export function placeLabels({ raters }: Dataset, group: Group, item: number): PlacedLabels {
  const { items, labels } = group;
  const [from, to] = [items.labelStart[item]!, items.labelStart[item + 1]!];
  const cellsOf = (row: number, label: string | number = labelText(group, row)): LabelCells => ({
    label,
    rater: raters[labels.rater?.[row] ?? -1] ?? null,
    label_source: sourceOf(group, row),
  });
  const whole: LabelCells[] = [];
  const parts: number[] = [];
  for (let row = from; row < to; row++) {
    if (labels.rater?.[row] === PART_OF_SHARE) parts.push(row);
    else whole.push(cellsOf(row));
  }
  const evenVotes =
    whole.length > 0 &&
    labels.share.subarray(from, to).every((share) => share === labels.share[from]);
  const halves =
    isYesNo(group) &&
    !evenVotes &&
    parts.length % 2 === 0 &&
    parts.every((row, at) => labels.class[row] === (at % 2 ? YES : NO));
  // Anonymous votes are known by standing beside an answer.
  if (!halves && parts.length > 0)
    return { beside: parts.map((row) => cellsOf(row)), apart: whole };
  for (const yes of parts.filter((_, at) => at % 2)) {
    const share = labels.share[yes]!;
    whole.push(
      cellsOf(yes, to - from === 2 ? share : denoise(share / (share + labels.share[yes - 1]!))),
    );
  }
  // Beside a rater, equal answers at different times would be taken for one.
  const repeated = items.answerStart[item + 1]! - items.answerStart[item]! > 1;
  if (whole.length === 1 && !repeated) return { beside: whole, apart: [] };
  const unsigned = whole.filter(({ rater }) => rater === null);
  const beside = unsigned.length === 1 ? unsigned : [];
  return { beside, apart: whole.filter((label) => label !== beside[0]) };
}

export function isYesNo({ scale }: Group): boolean {
  return (
    !scale.ordered &&
    scale.classes.length === 2 &&
    scale.classes[NO] === "no" &&
    scale.classes[YES] === "yes"
  );
}

function labelText(group: Group, row: number): string {
  const { labels, scale } = group;
  // Where no passes, "pass" is the word that every grader of the check reads alike.
  const name =
    isYesNo(group) && scale.passing?.[0] === "no" ? undefined : scale.classes[labels.class[row]!];
  return name ?? (labels.passes[row] === 1 ? "pass" : "fail");
}

function sourceOf({ labels, labelSources }: Group, row: number): string | null {
  if (labelSources.length === 1 && labelSources[0] === "human") return null;
  const own = labels.extra?.get("label_source");
  return own ? ((own[row] as string | null) ?? "human") : labelSources.join(", ");
}
