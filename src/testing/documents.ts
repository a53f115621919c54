import { intervalChart } from "../render/charts/intervals.js";
import type { Document } from "../render/document.js";
import { percent } from "../render/format.js";

/** A document that holds this text in every place where a user's text can stand. */
export function documentAround(text: string): Document {
  const chart = intervalChart({
    title: text,
    howToRead: text,
    axisTitle: "Share",
    axisFormat: "%",
    format: percent,
    rows: [{ label: text, estimate: { value: 0.5, low: 0.4, high: 0.6 } }],
    references: [{ value: 0, label: text }],
  });
  return {
    title: text,
    answer: text,
    nextStep: ["Run ", { code: text }, "."],
    blocks: [
      { type: "paragraph", text },
      {
        type: "note",
        tone: "warning",
        text: [{ strong: text }, " ", { badge: text, tone: "bad" }],
      },
      { type: "list", items: [text, { link: text, to: "part" }] },
      { type: "figures", figures: [{ label: text, value: text, detail: text }] },
      {
        type: "table",
        title: text,
        columns: [
          { label: "Name" },
          { label: text },
          { label: "Code" },
          { label: "Items", numeric: true },
        ],
        rows: [[text, { text, detail: text }, { code: text }, "12"]],
      },
      { type: "charts", charts: [{ ...chart, scriptData: text }] },
      { type: "section", id: "part", title: text, subtitle: text, blocks: [] },
      { type: "details", title: text, blocks: [{ type: "paragraph", text }] },
    ],
  };
}
