import type { Warning } from "../model/errors.js";
import type { Reading } from "../model/reading.js";
import type { Block } from "./document.js";
import { listOf, plural } from "./format.js";
import { readingLines } from "./reading.js";

interface Read {
  reading: Reading;
  warnings: Warning[];
}

/** Someone who is sent the page has not seen what the command printed. */
export function inputPointer({ reading, warnings }: Read): Block[] {
  const unjoined = reading.join?.labelsWithoutAnswer.count ?? 0;
  const setAside = reading.rowsRead - reading.rowsUsed;
  const points = [
    ...(setAside > 0 ? [`${plural(setAside, "row")} set aside`] : []),
    ...(unjoined > 0 ? [`${plural(unjoined, "label")} without an answer`] : []),
    ...(warnings.length > 0 ? [plural(warnings.length, "note")] : []),
  ];
  if (points.length === 0) return [];
  const link = { link: "how the input was read", to: "input" };
  return [
    { type: "note", tone: "warning", only: "page", text: ["See ", link, `: ${listOf(points)}.`] },
  ];
}

const MOST_WARNINGS = 50;

/** The command prints all this on stderr, so the summaries leave it out. */
export function inputSection({ reading, warnings }: Read): Block {
  const notes = warnings.slice(0, MOST_WARNINGS).map(({ message }) => message);
  if (warnings.length > MOST_WARNINGS) {
    notes.push(`The JSON result holds ${plural(warnings.length - MOST_WARNINGS, "more note")}.`);
  }
  return {
    type: "section",
    only: "page",
    id: "input",
    title: "How the input was read",
    blocks: [
      { type: "list", items: readingLines(reading) },
      ...notes.map((text): Block => ({ type: "note", tone: "warning", text })),
    ],
  };
}
