import type { ItemList } from "../../analysis/band/types.js";
import type { ListedAnswer, PairedItem } from "../../analysis/pairing/listing.js";
import type { GroupKey } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";
import type { Reading } from "../../model/reading.js";
import type { Estimate } from "../../stats/estimate.js";
import type { Block, Cell } from "../document.js";
import {
  count,
  exactScore,
  type Format,
  NO_VALUE,
  plural,
  rangeOf,
  shorten,
  sliceName,
} from "../format.js";
import { readingLines } from "../reading.js";

/** How many checks, the gravest first, get each treatment. These keep a page under 5 MB. */
export const MOST = { sections: 60, pageRows: 1000, summaryRows: 50 };

export function checkName({ check, slice }: Pick<GroupKey, "check" | "slice">): string {
  return slice === null ? shorten(check) : `${shorten(check)} (${sliceName(slice)})`;
}

/** A figure over its interval. */
export function estimateCell(estimate: Estimate | undefined, format: Format): Cell {
  if (!estimate || estimate.value === null) return NO_VALUE;
  return { text: format(estimate.value), detail: rangeOf(estimate, format) };
}

export function limitNotes(total: number): Block[] {
  const note = (only: "page" | "summary", what: string): Block => ({
    type: "note",
    tone: "neutral",
    only,
    text: [
      `Of ${plural(total, "result")}, ${what}; `,
      { code: "--where" },
      " picks out others, and ",
      { code: "--json" },
      " gives all.",
    ],
  });
  return [
    ...(total > MOST.sections
      ? [note("page", `the ${MOST.sections} that most need attention are shown in full`)]
      : []),
    ...(total > MOST.summaryRows
      ? [note("summary", `these are the ${MOST.summaryRows} that most need attention`)]
      : []),
  ];
}

const MOST_ITEMS = 20;

/** A folded list of items with two graders' answers. Nothing if there are none. */
export function pairedItems(
  title: string,
  { total, items }: ItemList<PairedItem>,
  [baseline, candidate]: readonly [string, string],
  lead?: string,
): Block[] {
  if (total === 0) return [];
  const shown = items.slice(0, MOST_ITEMS);
  const labelled = shown.some(({ label }) => label !== null);
  const remarks = [
    lead,
    total > shown.length ? `These are the clearest ${shown.length}.` : undefined,
  ];
  const text = remarks.filter((remark) => remark !== undefined).join(" ");
  const table: Block = {
    type: "table",
    grid: true,
    columns: ["Item", ...(labelled ? ["Label"] : []), baseline, candidate].map((label) => ({
      label,
    })),
    rows: shown.map((entry) => [
      shorten(entry.item ?? "(unnamed)"),
      ...(labelled ? [shorten(entry.label ?? NO_VALUE)] : []),
      answerCell(entry.baseline),
      answerCell(entry.candidate),
    ]),
  };
  const remark: Block[] = text === "" ? [] : [{ type: "paragraph", muted: true, text }];
  return [{ type: "details", title: `${title} (${count(total)})`, blocks: [...remark, table] }];
}

function answerCell({ answer, score }: ListedAnswer): Cell {
  if (score === null) return "no answer";
  const shown = exactScore(Number(score.toPrecision(4)));
  return answer === null ? shown : { text: shorten(answer), detail: `score ${shown}` };
}

export function readingSection({
  reading,
  warnings,
}: {
  reading: Reading;
  warnings: Warning[];
}): Block {
  const notes = warnings
    .slice(0, 50)
    .map(({ message }): Block => ({ type: "note", tone: "warning", text: message }));
  const blocks: Block[] = [{ type: "list", items: readingLines(reading) }, ...notes];
  return { type: "section", only: "page", title: "How the input was read", blocks };
}
