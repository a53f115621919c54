import { eastAsianWidth } from "get-east-asian-width";
import { type Span, spansOf, type Text, type Tone } from "./document.js";
import { printable } from "./printable.js";

export type Style = Tone | "strong" | "quiet" | "code" | "plain";

/** Printable text in one style. Lines are laid out as runs, and coloured last. */
export interface Run {
  text: string;
  style: Style;
}

export type Line = Run[];

const CODES: Record<Style, number | null> = {
  good: 32,
  warning: 33,
  bad: 31,
  neutral: null,
  strong: 1,
  quiet: 2,
  code: 36,
  plain: null,
};

export function plain(text: string): Run {
  return { text, style: "plain" };
}

export function runsOf(text: Text, style: Style = "plain"): Line {
  return spansOf(text)
    .map((span) => (typeof span === "string" ? { text: span, style } : spanRun(span, style)))
    .map((run) => ({ ...run, text: printable(run.text) }));
}

function spanRun(span: Span, style: Style): Run {
  if ("strong" in span) return { text: span.strong, style: "strong" };
  if ("code" in span) return { text: `\`${span.code}\``, style: "code" };
  if ("badge" in span) return { text: span.badge, style: span.tone };
  return { text: span.link, style };
}

const EMOJI_SELECTOR = 0xfe0f;
const FIRST_COMBINING = 0x300;

/** By character, as a segmenter is slow to load. A joined emoji counts as its parts. */
function textWidth(text: string): number {
  let width = 0;
  for (const character of text) {
    const code = character.codePointAt(0)!;
    // The selector widens the symbol before it into an emoji.
    if (code < FIRST_COMBINING || code === EMOJI_SELECTOR) width++;
    else if (!/[\p{Mn}\p{Me}\p{Cf}]/u.test(character)) width += eastAsianWidth(code);
  }
  return width;
}

export function lineWidth(line: Line): number {
  return line.reduce((width, run) => width + textWidth(run.text), 0);
}

/** The runs of each word. A word may change style midway, as code does before a full stop. */
export function wordsOf(line: Line): Line[] {
  const words: Line[] = [[]];
  for (const { text, style } of line) {
    for (const [index, part] of text.split(" ").entries()) {
      if (index > 0) words.push([]);
      if (part !== "") words.at(-1)!.push({ text: part, style });
    }
  }
  return words.filter((word) => word.length > 0);
}

/** Breaks at spaces, and inside a word only where it is longer than a whole line. */
export function wrap(line: Line, width: number): Line[] {
  const lines: Line[] = [];
  let used = Infinity;
  for (const word of wordsOf(line).flatMap((whole) => breakWord(whole, width))) {
    const size = lineWidth(word);
    if (used + 1 + size > width) {
      lines.push(word);
      used = size;
    } else {
      lines.at(-1)!.push({ text: " ", style: word[0]!.style }, ...word);
      used += 1 + size;
    }
  }
  return lines;
}

function breakWord(word: Line, width: number): Line[] {
  if (lineWidth(word) <= width) return [word];
  const pieces: Line[] = [];
  let used = Infinity;
  for (const { text, style } of word) {
    // A mark stays with the character before it.
    for (const [character] of text.matchAll(/\P{M}\p{M}*|\p{M}+/gu)) {
      const size = textWidth(character);
      if (used + size > width) {
        pieces.push([]);
        used = 0;
      }
      pieces.at(-1)!.push({ text: character, style });
      used += size;
    }
  }
  return pieces;
}

export function indent(lines: Line[], first: string, rest = " ".repeat(first.length)): Line[] {
  return lines.map((line, index) => [plain(index === 0 ? first : rest), ...line]);
}

export function paint(line: Line, colour: boolean): string {
  let output = "";
  let open: number | null = null;
  for (const { text, style } of line) {
    const code = colour ? CODES[style] : null;
    if (code !== open) output += (open ? "\x1b[0m" : "") + (code ? `\x1b[${code}m` : "");
    open = code;
    output += text;
  }
  return output.trimEnd() + (open ? "\x1b[0m" : "");
}
