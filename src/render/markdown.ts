import {
  type Block,
  type Document,
  type RichCell,
  shownIn,
  type Span,
  spansOf,
  type Table,
  tableIn,
  type Text,
  type Tone,
} from "./document.js";
import { escapeHtml } from "./html-text.js";
import { printable, printableLines } from "./printable.js";

const MARKS: Record<Tone, string> = { good: "✅ ", warning: "⚠️ ", bad: "❌ ", neutral: "" };

/** The document's summary as GitHub Markdown, for a pull request or a job summary. */
export function toMarkdown({ title, answer, nextStep, blocks }: Document): string {
  const parts = [
    `## ${inline(title)}`,
    inline({ strong: answer }),
    nextStep === null ? "" : `Next: ${inline(nextStep)}`,
    blocksText(blocks, 3),
  ];
  return `${paragraphs(parts)}\n`;
}

function blocksText(blocks: Block[], level: number): string {
  return paragraphs(shownIn("summary", blocks).map((block) => blockText(block, level)));
}

function blockText(block: Block, level: number): string {
  switch (block.type) {
    case "paragraph":
      return inline(block.text);
    case "note":
      return `> ${MARKS[block.tone]}${inline(block.text)}`;
    case "list":
      return block.items.map((item) => `- ${inline(item)}`).join("\n");
    case "code":
      return codeBlock(block.text);
    case "figures":
      return block.figures
        .map(({ label, value, detail }) => [
          `${label}: `,
          { strong: value },
          detail ? ` (${detail})` : "",
        ])
        .map((text) => `- ${inline(text)}`)
        .join("\n");
    case "table":
      return paragraphs([inline({ strong: block.title ?? "" }), tableText(block)]);
    case "charts":
      return "";
    case "section":
      return paragraphs([
        `${"#".repeat(level)} ${inline(block.title)}`,
        inline(block.subtitle ?? ""),
        blocksText(block.blocks, level + 1),
      ]);
    case "details":
      return paragraphs([
        `<details><summary>${summaryText(block.title)}</summary>`,
        blocksText(block.blocks, level + 1),
        "</details>",
      ]);
  }
}

function tableText(table: Table): string {
  const { columns, rows } = tableIn("summary", table);
  return [
    columns.map(({ label }) => inline(label)),
    columns.map(({ numeric }) => (numeric ? "---:" : "---")),
    ...rows.map((row) => row.map(cellText)),
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

function cellText({ text, detail }: RichCell): string {
  return detail === undefined ? inline(text) : `${inline(text)}<br>${inline(detail)}`;
}

function codeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return [`${fence}text`, ...printableLines(text), fence].join("\n");
}

function inline(text: Text): string {
  // Neighbouring strings are joined first, or two harmless halves could make a mention.
  const parts: (string | Span)[] = [];
  for (const span of spansOf(text)) {
    const part = typeof span === "object" && "link" in span ? span.link : span;
    const last = parts.at(-1);
    if (typeof part === "string" && typeof last === "string") parts.splice(-1, 1, last + part);
    else parts.push(part);
  }
  return parts
    .map((part) => (typeof part === "string" ? escape(part) : spanText(part)))
    .join("")
    .trim()
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

function spanText(span: Span): string {
  if ("strong" in span) return span.strong.trim() === "" ? "" : `**${escape(span.strong.trim())}**`;
  if ("badge" in span) return MARKS[span.tone] + escape(span.badge);
  const code = "code" in span ? span.code : span.link;
  return /^[^`|\\]+$/.test(code) ? `\`${printable(code)}\`` : escape(code);
}

// GitHub finds mentions, references, addresses and emoji after it has undone backslashes, so such
// words go in code spans. The three characters that could end a span or a cell stay outside it.
const LINKED = /@|:\/\/|www\.|#\d|gh-\d|:[\w+-]+:/i;
const WORD_OR_BREAKER = /[^\s`|\\]+|[`|\\]/g;

function escape(text: string): string {
  return printable(text).replace(WORD_OR_BREAKER, (word) =>
    LINKED.test(word) ? `\`${word}\`` : word.replace(/[\\`*_[\]<>|~&#$]/g, "\\$&"),
  );
}

/** Markdown is not read inside a summary tag, but mentions are. */
function summaryText(title: string): string {
  return title.replace(/[^ ]+/g, (word) =>
    LINKED.test(word) ? `<code>${escapeHtml(word)}</code>` : escapeHtml(word),
  );
}

function paragraphs(parts: string[]): string {
  return parts.filter((part) => part !== "").join("\n\n");
}
