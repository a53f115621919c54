import type { ItemList, ListedItem } from "../../analysis/band/types.js";
import type { Block } from "../document.js";
import { count, decimal, exactScore, NO_VALUE, shorten } from "../format.js";

const MOST_ROWS = 20;

export function itemName({ item }: ListedItem): string {
  return item === null ? "(unnamed)" : shorten(item);
}

/** The first items of a list, with their confidence if they have one and otherwise their score. */
export function itemTable({
  total,
  items,
}: ItemList<ListedItem & { confidence?: number }>): Block[] {
  const shown = items.slice(0, MOST_ROWS);
  const remarks = [
    ...(total > shown.length ? [`These are the worst of ${count(total)}.`] : []),
    ...(shown.some(({ item }) => item === null)
      ? ["Add an item column to see which they are."]
      : []),
  ];
  const number = shown[0]?.confidence === undefined ? "Score" : "Confidence";
  return [
    {
      type: "table",
      grid: true,
      columns: [
        { label: "Item" },
        { label: "Answer" },
        { label: "Label" },
        { label: number, numeric: true },
      ],
      rows: shown.map((entry) => [
        itemName(entry),
        shorten(entry.answer ?? NO_VALUE),
        shorten(entry.label),
        entry.confidence === undefined
          ? exactScore(Number(entry.score.toPrecision(6)))
          : decimal(entry.confidence),
      ]),
    },
    ...remarks.map((text): Block => ({ type: "paragraph", muted: true, text })),
  ];
}
