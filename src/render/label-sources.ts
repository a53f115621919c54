import type { Block } from "./document.js";
import { listOf, shorten } from "./format.js";

/** Says where the labels came from, unless they are all human. No other text assumes that they are. */
export function labelSourceNotes(labelSources: readonly string[]): Block[] {
  const sources = [...new Set(labelSources)].sort();
  if (sources.every((source) => source === "human")) return [];
  const opening = sources.includes("human")
    ? "Not all labels are human."
    : "The labels are not human.";
  const names = listOf(sources.map((source) => `“${shorten(source)}”`));
  const text = ` Their source is ${names}, and every figure and promise is about agreement with them.`;
  return [{ type: "note", tone: "neutral", text: [{ strong: opening }, text] }];
}
