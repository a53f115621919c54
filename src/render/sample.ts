import type { GroupSample, Sample } from "../analysis/sample/types.js";
import { type Block, type Document, withCode } from "./document.js";
import { count, plural } from "./format.js";
import { checkName } from "./group-names.js";

const LABELLED_ALREADY = "labelled already; keep this row for its new sample_rate";

/** The rows to label, and then those of earlier rounds, which only carry their raised rates. */
export function sampleSheet({ items, raised }: Sample): Record<string, unknown>[] {
  return [...items, ...raised.map((row) => ({ ...row, remark: LABELLED_ALREADY }))];
}

/** @param file Where the sheet was written. */
export function sampleDocument({ groups, items, raised }: Sample, file: string): Document {
  const title = "What to label next";
  if (items.length === 0) {
    return { title, answer: "Every item has a label already.", nextStep: null, blocks: [] };
  }
  const checks = groups.filter(({ picked }) => picked > 0).length;
  const earlier = groups.some(({ labelled }) => labelled > 0) ? ", with your earlier labels" : "";
  const blocks: Block[] = [picksTable(groups)];
  if (raised.length > 0) {
    const text = `The sheet ends with ${plural(raised.length, "item")} labelled earlier. Keep those rows as they are: they hold the new sample rates.`;
    blocks.push({ type: "note", tone: "neutral", text });
  }
  return {
    title,
    answer: `Picked ${plural(items.length, "item")} to label${checks > 1 ? `, over ${checks} checks` : ""}.`,
    nextStep: [
      ...withCode("Fill in the `label` column from the top, skipping none. Then give "),
      { code: `--labels ${file}` },
      ...withCode(` to \`report\` or \`thresholds\`${earlier}.`),
    ],
    blocks,
  };
}

function picksTable(groups: readonly GroupSample[]): Block {
  const figures = ["Items", "Labelled", "Picked"].map((label) => ({ label, numeric: true }));
  return {
    type: "table",
    columns: [{ label: "Check" }, ...figures, { label: "Picked, by score" }],
    rows: groups.map(({ check, items, labelled, picked, ranges }) => [
      checkName({ check }),
      ...[items, labelled, picked].map(count),
      ranges.map(rangeInWords).join("; "),
    ]),
  };
}

function rangeInWords({ from, to, picked }: GroupSample["ranges"][number]): string {
  const [low, high] = [from, to].map((score) => Number(score.toPrecision(3)));
  return `${count(picked)} at ${low === high ? low : `${low}–${high}`}`;
}
