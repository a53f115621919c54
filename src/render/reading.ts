import { quote } from "../model/errors.js";
import type { Join, Reading, SourceReading, Unmatched } from "../model/reading.js";
import { count, listOf, plural, shorten } from "./format.js";
import { printable } from "./printable.js";

const MOST_SOURCES = 6;
const MOST_EXAMPLES = 3;

/** How the columns were read, the rows used and set aside, and the join. Safe to print as it is. */
export function readingLines(reading: Reading): string[] {
  return [
    ...sourceLines(reading.sources),
    rowsLine(reading),
    ...(reading.join === null ? [] : joinLines(reading.join)),
  ].map(printable);
}

/** Files that were read alike share a line. */
function sourceLines(sources: readonly SourceReading[]): string[] {
  const alike = new Map<string, Set<string>>();
  for (const { source, role, format, fields } of sources) {
    const how = `as ${role} (${format}): ${Object.entries(fields).map(fieldText).join(", ")}`;
    alike.set(how, (alike.get(how) ?? new Set<string>()).add(source));
  }
  return [...alike].map(([how, names]) => `Read ${listOf([...names], MOST_SOURCES)} ${how}.`);
}

function fieldText([field, origin]: [string, string]): string {
  return field === origin ? field : `${field} ← ${shorten(origin)}`;
}

function rowsLine({ rowsRead, rowsUsed, setAside }: Reading): string {
  if (setAside.length === 0) return `${plural(rowsRead, "row")} read, all used.`;
  const reasons = setAside.map(({ reason, rows }) => `${reason}: ${count(rows)}`).join("; ");
  const aside = count(rowsRead - rowsUsed);
  return `${plural(rowsRead, "row")} read: ${count(rowsUsed)} used, ${aside} set aside (${reasons}).`;
}

function joinLines({ matched, labelsWithoutAnswer, answersWithoutLabel }: Join): string[] {
  return [
    `Labels joined to answers for ${plural(matched, "pair")} of item and check.`,
    ...unmatchedLines("With a label but no answer", labelsWithoutAnswer),
    ...unmatchedLines("With an answer but no label", answersWithoutLabel),
  ];
}

function unmatchedLines(heading: string, { count: total, examples }: Unmatched): string[] {
  if (total === 0) return [];
  const named = examples
    .slice(0, MOST_EXAMPLES)
    .map(({ item, check }) => (check === null ? quote(item) : `${quote(item)} on ${quote(check)}`));
  return [`${heading}: ${count(total)}${named.length > 0 ? `, such as ${listOf(named)}` : ""}.`];
}
