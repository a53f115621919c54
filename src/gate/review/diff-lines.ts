import { printableLines } from "../../render/printable.js";

export interface Stretch {
  kind: "prose" | "heading" | "added" | "removed" | "context";
  text: string;
}

/**
 * Text in stretches of one kind of line. Only what follows a diff's heading is coloured, so a list
 * in prose is not taken for removed lines. Characters that would hide or reorder text are spelt out.
 */
export function stretchesOf(text: string, isDiff: boolean): Stretch[] {
  const stretches: Stretch[] = [];
  let inDiff = isDiff;
  const lines = printableLines(text);
  for (const [index, line] of lines.entries()) {
    // Alone, "--- x" is a removed line that began with two hyphens, as a comment in SQL does.
    const names = (at: number) =>
      (lines[at] ?? "").startsWith("--- ") && (lines[at + 1] ?? "").startsWith("+++ ");
    const heading = /^(diff --git |@@ )/.test(line) || names(index) || names(index - 1);
    inDiff ||= heading;
    const kind = heading ? "heading" : inDiff ? kindOf(line) : "prose";
    const last = stretches.at(-1);
    if (last?.kind === kind) last.text += `${line}\n`;
    else stretches.push({ kind, text: `${line}\n` });
  }
  return stretches;
}

function kindOf(line: string): Stretch["kind"] {
  return line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "context";
}
