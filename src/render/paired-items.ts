import type { ItemList } from "../analysis/band/types.js";
import type { ListedAnswer, PairedItem } from "../analysis/pairing/listing.js";
import type { Block, Cell } from "./document.js";
import { count, exactScore, NO_VALUE, shorten } from "./format.js";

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
