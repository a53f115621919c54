import { type Block, type Document, type KeyFigure, shownIn, type Text } from "./document.js";
import { printableLines } from "./printable.js";
import { tableLines } from "./terminal-table.js";
import { indent, type Line, paint, plain, runsOf, type Style, wrap } from "./terminal-text.js";

const WIDTH = 80;

/** The document's summary, in 80 columns. */
export function toTerminal(document: Document, { colour }: { colour: boolean }): string {
  const { answer, nextStep, blocks } = document;
  const opening = [
    ...paragraph(answer, "strong"),
    ...(nextStep === null ? [] : hanging("Next: ", runsOf(nextStep))),
  ];
  const lines = spaced([opening, blocksLines(blocks)]);
  return lines.map((line) => `${paint(line, colour)}\n`).join("");
}

function blocksLines(blocks: Block[]): Line[] {
  return spaced(shownIn("summary", blocks).map(blockLines));
}

function blockLines(block: Block): Line[] {
  switch (block.type) {
    case "paragraph":
      return paragraph(block.text, block.muted ? "quiet" : "plain");
    case "note":
      return hanging(
        block.tone === "warning" || block.tone === "bad" ? "! " : "",
        runsOf(block.text),
      );
    case "list":
      return block.items.flatMap((item) => hanging("- ", runsOf(item)));
    case "code":
      // Never wrapped, so that it can be copied.
      return printableLines(block.text).map((line) => [plain("  "), ...runsOf(line, "code")]);
    case "figures":
      return block.figures.flatMap(figureLines);
    case "table":
      return [...paragraph(block.title ?? "", "strong"), ...tableLines(block, WIDTH)];
    case "charts":
      return [];
    case "section":
    case "details":
      return [
        ...paragraph(block.title, "strong"),
        ...paragraph(("subtitle" in block && block.subtitle) || "", "quiet"),
        ...blocksLines(block.blocks),
      ];
  }
}

function figureLines({ label, value, detail }: KeyFigure): Line[] {
  const aside = runsOf(detail === undefined ? "" : ` (${detail})`, "quiet");
  return indent(
    wrap([...runsOf([`${label}: `, { strong: value }]), ...aside], WIDTH - 2),
    "",
    "  ",
  );
}

function paragraph(text: Text, style: Style): Line[] {
  return wrap(runsOf(text, style), WIDTH);
}

function hanging(marker: string, line: Line): Line[] {
  return indent(wrap(line, WIDTH - marker.length), marker);
}

/** A blank line between parts. */
function spaced(parts: Line[][]): Line[] {
  return parts
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index === 0 ? lines : [[], ...lines]));
}
