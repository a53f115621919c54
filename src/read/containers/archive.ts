import { Readable } from "node:stream";
import { InputError, quoteList } from "../../model/errors.js";
import type { Origin } from "../batch.js";
import { inspectRecords, isInspectArchive } from "../formats/index.js";
import { batchOfRows, type Table } from "./batches.js";
import { PIECE_BYTES } from "./bytes.js";
import { exactValues, parseJson } from "./json-text.js";
import type { Settings } from "./settings.js";
import { openZip, type Zip } from "./zip.js";

/** Folders, and what macOS adds to a zip file. */
const NOT_CONTENT = /\/$|^__MACOSX\/|\.DS_Store$/;

/** A zip file: a workbook, an Inspect log, or one file that `openEntry` reads. */
export async function* archiveTables(
  origin: Origin,
  bytes: Buffer,
  settings: Settings,
  openEntry: (name: string, bytes: AsyncIterable<Buffer>) => AsyncIterable<Table>,
): AsyncIterable<Table> {
  const zip = await openZip(bytes, origin.source);
  const names = [...zip.sizes.keys()].filter((name) => !NOT_CONTENT.test(name));
  if (names.includes("xl/workbook.xml")) {
    const { xlsxTable } = await import("./xlsx.js");
    yield await xlsxTable({ ...origin, format: "xlsx" }, bytes, zip, settings);
  } else if (isInspectArchive(names)) {
    yield* inspectTables({ ...origin, format: "inspect" }, zip, names);
  } else if (names.length === 1) {
    yield* openEntry(names[0]!, Readable.from(piecesOf(await zip.unpack(names[0]!))));
  } else {
    const remedy = "Unpack it and name the files to read. Save a spreadsheet as .xlsx or CSV.";
    throw new InputError(
      `The zip file holds ${quoteList(names, 4) || "nothing"}.`,
      remedy,
      origin.source,
    );
  }
}

async function* inspectTables(origin: Origin, zip: Zip, names: string[]): AsyncIterable<Table> {
  const keepExact = exactValues();
  let latest = origin.source;
  const json = async (name: string) => {
    latest = `${origin.source}, ${name}`;
    return parseJson(keepExact((await zip.unpack(name)).toString()), () => latest);
  };
  for await (const record of inspectRecords({ names, json })) {
    const place = latest;
    yield batchOfRows({ origin, place: () => place }, [record]);
  }
}

function* piecesOf(bytes: Buffer): Iterable<Buffer> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}
