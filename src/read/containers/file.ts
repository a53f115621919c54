import { createReadStream, statSync } from "node:fs";
import { parse as parsePath } from "node:path";
import { InputError } from "../../model/errors.js";
import type { Origin } from "../batch.js";
import type { Table } from "./batches.js";
import { fileBytes, gunzip, PIECE_BYTES } from "./bytes.js";
import { LIMITS, tooLarge } from "./limits.js";
import type { Settings } from "./settings.js";
import { type Peeked, prepend, reaching, takeAll, takeUntil } from "./streams.js";
import { decode } from "./text.js";

/** A file, or what was unpacked from one. */
interface Content {
  origin: Origin;
  /** Such as `jsonl`. It is asked only where the content leaves a doubt. */
  ending: string;
  bytes: AsyncIterable<Buffer>;
  /** Set while the bytes are those of a file on disk. */
  path?: string | undefined;
  /** How many layers of gzip or zip have been taken off. */
  layers: number;
}

const MOST_LAYERS = 3;

/** Containers that are not read, by their first bytes in hex. */
const UNREAD: [signature: string, kind: string, remedy: string][] = [
  [
    "d0cf11e0",
    "an old Excel file, or one with a password",
    "Save it as .xlsx with no password, or as CSV.",
  ],
  ["28b52ffd", "packed with zstd", "Unpack it first; gzip is read as it is."],
  ["fd377a58", "packed with xz", "Unpack it first; gzip is read as it is."],
  ["425a6839", "packed with bzip2", "Unpack it first; gzip is read as it is."],
  ["4152524f5731", "an Arrow or Feather file", "Save it as Parquet."],
  ["53514c69746520666f726d6174", "an SQLite database", "Export the table as CSV."],
];

/** The tables in a file, or in standard input for `-`. */
export async function* fileTables(path: string, settings: Settings): AsyncIterable<Table> {
  const piped = path === "-";
  const source = sourceOf(path);
  const { name, ending } = nameParts(piped ? "stdin" : path);
  const origin = { source, name, format: ending, standard: false, decimalComma: false };
  const bytes = fileBytes(
    () => (piped ? process.stdin : createReadStream(path, { highWaterMark: PIECE_BYTES })),
    source,
  );
  try {
    yield* contentTables(
      { origin, ending, bytes, path: piped ? undefined : path, layers: 0 },
      settings,
    );
  } finally {
    await bytes.return(undefined);
  }
}

export function sourceOf(path: string): string {
  return path === "-" ? "standard input" : path;
}

function nameParts(path: string): { name: string; ending: string } {
  const { name, ext } = parsePath(path.replace(/\.(gz|zip)$/i, ""));
  // In `jev-1.13` the last part belongs to the name.
  return /^\.[a-z]+$/i.test(ext)
    ? { name, ending: ext.slice(1).toLowerCase() }
    : { name: name + ext, ending: "" };
}

async function* contentTables(content: Content, settings: Settings): AsyncIterable<Table> {
  const { origin, path, layers } = content;
  const { taken, rest } = await takeUntil(content.bytes, reaching(16));
  const head = Buffer.concat(taken);
  const bytes = prepend(head, rest);
  const signature = head.toString("hex", 0, 16);
  const inner = (unpacked: AsyncIterable<Buffer>, ending: string) => {
    if (layers < MOST_LAYERS)
      return contentTables({ origin, ending, bytes: unpacked, layers: layers + 1 }, settings);
    throw new InputError(
      `The file is packed more than ${MOST_LAYERS} times over.`,
      "Unpack it first.",
      origin.source,
    );
  };
  const [, kind, remedy] = UNREAD.find(([start]) => signature.startsWith(start)) ?? [];
  if (remedy) throw new InputError(`The file is ${kind}.`, remedy, origin.source);
  if (signature.startsWith("1f8b")) {
    yield* inner(gunzip(bytes, origin.source), content.ending);
  } else if (signature.startsWith("5041523115")) {
    const { parquetTables } = await import("./parquet.js");
    const stored =
      path !== undefined && statSync(path).isFile() ? path : await whole(bytes, origin.source);
    yield* parquetTables({ ...origin, format: "parquet" }, stored);
  } else if (signature.startsWith("504b0304")) {
    const { archiveTables } = await import("./archive.js");
    const openEntry = (name: string, entry: AsyncIterable<Buffer>) =>
      inner(entry, nameParts(name).ending);
    yield* archiveTables(origin, await whole(bytes, origin.source), settings, openEntry);
  } else {
    yield* textTables(content, { head, rest }, settings);
  }
}

async function whole(bytes: AsyncIterable<Buffer>, source: string): Promise<Buffer> {
  const remedy = "Save it as CSV, JSON Lines or a Parquet file on disk, which have no such limit.";
  const refusal = () =>
    tooLarge("The file has to be held whole, and", LIMITS.whole, remedy, source);
  return Buffer.concat(await takeAll(bytes, LIMITS.whole, refusal));
}

async function* textTables(
  { origin, ending }: Content,
  bytes: Peeked<Buffer>,
  settings: Settings,
): AsyncIterable<Table> {
  const { taken, rest } = await takeUntil(
    decode(bytes, origin.source, settings.encoding),
    reaching(PIECE_BYTES),
  );
  const text = { head: taken.join(""), rest };
  if (text.head.slice(0, 16).includes("\0")) {
    const remedy = "If it is UTF-16 text, add --encoding utf-16le.";
    throw new InputError(
      "The file starts with zero bytes, which text does not hold.",
      remedy,
      origin.source,
    );
  }
  if (text.head.length < PIECE_BYTES && text.head.trim() === "") return;
  const format = textFormat(text.head, ending, settings.format);
  if (format === "csv") {
    const { csvTables } = await import("./csv.js");
    yield* csvTables(origin, text, settings);
  } else {
    const { jsonTables } = await import("./json.js");
    yield* jsonTables({ ...origin, format }, text, settings);
  }
}

function textFormat(
  head: string,
  ending: string,
  named: string | undefined,
): "csv" | "json" | "jsonl" | "sse" {
  if (named === "csv" || named === "tsv") return "csv";
  if (named === "json" || named === "jsonl") return named;
  if (ending === "sse" || /^\s*(event:.*\s+)?data:\s*\{/.test(head)) return "sse";
  if (ending === "jsonl" || ending === "ndjson") return "jsonl";
  return ending === "json" || /^\s*(\{\s*["}]|\[\s*[[{\]])/.test(head) ? "json" : "csv";
}
