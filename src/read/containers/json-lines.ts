import { type Origin, placesAt } from "../batch.js";
import { isObject } from "../formats/json.js";
import { isTornLine } from "../torn-line.js";
import { batchOfRows, countIn, notARow, type Table } from "./batches.js";
import { exactValues, parseJson } from "./json-text.js";
import { LIMITS, tooLarge } from "./limits.js";
import type { Settings } from "./settings.js";

/** The JSON on a line; blank if there is none, as in a comment. */
type Payload = (line: string) => string;

const wholeLine: Payload = (line) => (/^(#|\/\/)/.test(line) ? "" : line.trim());

/** Server-sent events, as a streamed completion is logged. */
const eventData: Payload = (line) => /^data:\s*(\{.*)/s.exec(line)?.[1] ?? "";

/** One JSON object on each line. */
export async function* jsonLineTables(
  origin: Origin,
  text: AsyncIterable<string>,
  settings: Settings,
): AsyncIterable<Table> {
  const payloadOf = origin.format === "sse" ? eventData : wholeLine;
  const keepExact = exactValues(settings.versionColumns);
  const placeOf = (line: number) => `${origin.source}, line ${line}`;
  let line = 0;
  const here = () => placeOf(line);
  for await (const block of wholeLines(text, () => placeOf(line + 1))) {
    const rows: object[] = [];
    const lines: number[] = [];
    const setAside = new Map<string, number>();
    for (const json of keepExact(block).split("\n").map(payloadOf)) {
      line++;
      if (json === "") continue;
      try {
        const row = parseJson(json, here);
        if (!isObject(row)) throw notARow(row, here());
        rows.push(row);
        lines.push(line);
      } catch (error) {
        const torn = settings.role === "labels" && isTornLine(json);
        if (!(torn || settings.skipInvalid)) throw error;
        countIn(setAside, torn ? "torn line" : "invalid");
      }
    }
    yield batchOfRows({ origin, setAside, place: placesAt(lines, placeOf) }, rows);
  }
}

/** Text in blocks of whole lines, with LF between them and none at the end. */
async function* wholeLines(
  text: AsyncIterable<string>,
  place: () => string,
): AsyncIterable<string> {
  let pending = "";
  let afterReturn = false;
  for await (const raw of text) {
    if (raw === "") continue;
    const piece: string = (afterReturn && raw[0] === "\n" ? raw.slice(1) : raw).replace(
      /\r\n?/g,
      "\n",
    );
    afterReturn = raw.endsWith("\r");
    const end = piece.lastIndexOf("\n");
    if (pending.length + (end < 0 ? piece.length : piece.indexOf("\n")) > LIMITS.record) {
      throw tooLarge("The line", LIMITS.record, "Leave out its longest value.", place());
    }
    if (end >= 0) yield pending + piece.slice(0, end);
    pending = end < 0 ? pending + piece : piece.slice(end + 1);
  }
  if (pending !== "") yield pending;
}
