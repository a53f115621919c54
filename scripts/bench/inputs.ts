import { createWriteStream, existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import { parquetWriteFile } from "hyparquet-writer";
import writeWorkbook from "write-excel-file/node";
import { seededRandom } from "../../src/stats/random.js";
import { type Cells, type ShapeName, shapes } from "./shapes.js";

/** Inputs are kept between runs, as the largest take a minute to write. */
export const benchFolder = join(tmpdir(), "calibrant-bench");

const PIECE = 10_000;

type Pieces = Iterable<Cells[]>;

function* asCsv(pieces: Pieces) {
  let header = true;
  for (const rows of pieces) {
    yield stringify(rows, { header, cast: { boolean: String } });
    header = false;
  }
}

function* asJsonLines(pieces: Pieces) {
  for (const rows of pieces) yield rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

const writers = {
  csv: (pieces, path) => pipeline(asCsv(pieces), createWriteStream(path)),
  "csv.gz": (pieces, path) => pipeline(asCsv(pieces), createGzip(), createWriteStream(path)),
  jsonl: (pieces, path) => pipeline(asJsonLines(pieces), createWriteStream(path)),
  json: (pieces, path) => writeFileSync(path, JSON.stringify([...pieces].flat())),
  parquet: (pieces, filename) => {
    const rows = [...pieces].flat();
    const names = Object.keys(rows[0]!);
    const columnData = names.map((name) => ({ name, data: rows.map((row) => row[name]) }));
    parquetWriteFile({ filename, columnData });
  },
  xlsx: async (pieces, path) => {
    const rows = [...pieces].flat();
    await writeWorkbook([Object.keys(rows[0]!), ...rows.map(Object.values)]).toFile(path);
  },
} satisfies Record<string, (pieces: Pieces, path: string) => unknown>;

/** A shape in a container, such as `full.parquet`. */
export type InputName = `${ShapeName}.${keyof typeof writers}`;

/** The path of an input with this many rows, written if it is not there yet. */
export async function inputFile(name: InputName, rows: number): Promise<string> {
  const path = join(benchFolder, `${rows}-${name}`);
  if (existsSync(path)) return path;
  mkdirSync(benchFolder, { recursive: true });
  const [shape, ...ending] = name.split(".");
  const write = writers[ending.join(".") as keyof typeof writers];
  await write(piecesOf(shape as ShapeName, rows), `${path}.part`);
  renameSync(`${path}.part`, path);
  return path;
}

function* piecesOf(shape: ShapeName, rows: number): Pieces {
  const random = seededRandom(42);
  for (let first = 0; first < rows; first += PIECE) {
    const length = Math.min(PIECE, rows - first);
    yield Array.from({ length }, (_, offset) => shapes[shape](first + offset, random));
  }
}
