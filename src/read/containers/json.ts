import type { Origin } from "../batch.js";
import type { Table } from "./batches.js";
import { documentTables } from "./document.js";
import { jsonLineTables } from "./json-lines.js";
import { exactValues, parseJson } from "./json-text.js";
import { LIMITS, tooLarge } from "./limits.js";
import type { Settings } from "./settings.js";
import { type Peeked, prepend, reaching, takeAll, takeUntil } from "./streams.js";

/** Indented objects one after another, as jq prints them. */
const BETWEEN_OBJECTS = /^\}\s*^\{/gm;

/** JSON Lines or one JSON document, whichever the first lines show. */
export async function* jsonTables(
  file: Origin,
  { head, rest }: Peeked<string>,
  settings: Settings,
): AsyncIterable<Table> {
  if (file.format === "sse") return yield* jsonLineTables(file, prepend(head, rest), settings);
  const start = await takeUntil(prepend(head, rest), pastFirstLine());
  const opening = start.taken.join("");
  const text = prepend(opening, start.rest);
  if (holdsLines(opening, file.format === "jsonl")) {
    return yield* jsonLineTables({ ...file, format: "jsonl" }, text, settings);
  }
  const refusal = () =>
    tooLarge(
      "The JSON document",
      LIMITS.whole,
      "Save it as JSON Lines, which has no such limit.",
      file.source,
    );
  const json = (await takeAll(text, LIMITS.whole, refusal)).join("");
  const document = parseDocument(exactValues(settings.versionColumns)(json), file.source);
  yield* documentTables({ ...file, format: "json" }, document, settings);
}

function pastFirstLine(): (piece: string) => boolean {
  const isLong = reaching(LIMITS.record + 1);
  let last = "";
  return (piece) => {
    const found = /[}\]\r\n][ \t]*[\r\n]\s*\S/.test(last + piece);
    last = piece.slice(-8);
    return isLong(piece) || found;
  };
}

/** The first line is a whole object, and either more follows or the file's name says so. */
function holdsLines(opening: string, namedSo: boolean): boolean {
  const text = opening.trim();
  const end = text.search(/[\r\n]/);
  const first = (end < 0 ? text : text.slice(0, end)).trimEnd();
  const objectFollows = end >= 0 && /^\s*\{/.test(text.slice(end));
  if (first.startsWith("[") || (first === "{" && !objectFollows)) return false;
  return namedSo || (first.endsWith("}") && objectFollows);
}

function parseDocument(json: string, source: string): unknown {
  const joined = /^\s*\{/.test(json)
    ? json.replace(BETWEEN_OBJECTS, (gap) => `},${gap.slice(1)}`)
    : json;
  const place = (line?: number) => (line === undefined ? source : `${source}, line ${line}`);
  return parseJson(joined.length === json.length ? json : `[${joined}]`, place);
}
