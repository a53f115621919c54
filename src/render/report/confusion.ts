import type { Confusion, GroupReport } from "../../analysis/report/types.js";
import type { Block } from "../document.js";
import { count, shorten } from "../format.js";

const MOST_CLASSES = 10;
const MOST_MIX_UPS = 15;

export function confusionDetails({ confusion }: GroupReport): Block[] {
  if (confusion === null) return [];
  const table = confusion.classes.length <= MOST_CLASSES ? matrix(confusion) : mixUps(confusion);
  const shared = confusion.cells.some(({ items }) => !Number.isInteger(items));
  const text = "An item whose raters or repeats differ is shared among its cells.";
  const blocks: Block[] = shared ? [table, { type: "paragraph", muted: true, text }] : [table];
  return [{ type: "details", title: "Answers against labels", blocks }];
}

function matrix({ classes, cells }: Confusion): Block {
  const names = classes.map((name) => shorten(name, 30));
  const itemsAt = (label: number, answer: number) =>
    count(cells.find((cell) => cell.label === label && cell.answer === answer)?.items ?? 0);
  return {
    type: "table",
    grid: true,
    columns: [
      { label: "Label" },
      ...names.map((name) => ({ label: `Answered ${name}`, numeric: true })),
    ],
    rows: names.map((name, label) => [
      name,
      ...names.map((_, answer) =>
        answer === label ? { strong: itemsAt(label, answer) } : itemsAt(label, answer),
      ),
    ]),
  };
}

function mixUps({ classes, cells }: Confusion): Block {
  const wrong = cells
    .filter(({ label, answer }) => label !== answer)
    .sort((a, b) => b.items - a.items);
  if (wrong.length === 0)
    return { type: "paragraph", text: "Every answer is the same as its label." };
  return {
    type: "table",
    title: `The commonest mix-ups among ${count(classes.length)} classes`,
    columns: [{ label: "Label" }, { label: "Answer" }, { label: "Items", numeric: true }],
    rows: wrong
      .slice(0, MOST_MIX_UPS)
      .map(({ label, answer, items }) => [
        shorten(classes[label]!),
        shorten(classes[answer]!),
        count(items),
      ]),
  };
}
