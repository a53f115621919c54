import { join } from "node:path";
import { crc32, deflateRawSync } from "node:zlib";
import { type BasicType, parquetWriteBuffer } from "hyparquet-writer";
import writeWorkbook from "write-excel-file/node";
import type { Input } from "../read/input.js";
import { openInput } from "../read/open.js";
import { scratch } from "./cli.js";

/** Saves a file in a new folder, and gives its path. */
export function saved(name: string, content: string | Uint8Array): string {
  return join(scratch({ [name]: content }), name);
}

/** Every row of an input as an object, with where it was found and what was set aside. */
export async function readBack(input: Input, options: object = {}, paths?: string[]) {
  const rows: Record<string, unknown>[] = [];
  const places: string[] = [];
  const origins = [];
  const setAside: Record<string, number> = {};
  for await (const batch of openInput(input, options, "answers")) {
    const names = paths ?? batch.columns;
    const columns = await batch.read(names);
    for (let row = 0; row < batch.length; row++) {
      rows.push(Object.fromEntries(names.map((name, at) => [name, columns[at]?.[row]])));
      places.push(batch.place(row).replace(/^.*\//, ""));
    }
    origins.push(batch.origin);
    for (const [reason, count] of batch.setAside)
      setAside[reason] = (setAside[reason] ?? 0) + count;
  }
  return { rows, places, origins: [...new Set(origins)], setAside };
}

export function parquet(
  columns: Record<string, [BasicType, unknown[]]>,
  rowGroupSize = 1000,
): Uint8Array {
  const columnData = Object.entries(columns).map(([name, [type, data]]) => ({ name, type, data }));
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize }));
}

export function workbook(sheets: Record<string, unknown[][]>): Promise<Buffer> {
  const named = Object.entries(sheets).map(([sheet, data]) => ({
    sheet,
    data: data as string[][],
  }));
  return writeWorkbook(named).toBuffer();
}

/** A zip file of deflated entries. An entry may state a size other than its own. */
export function zip(entries: [name: string, content: string, statedSize?: number][]): Buffer {
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  for (const [name, content, size = Buffer.byteLength(content)] of entries) {
    const packed = deflateRawSync(content);
    const shared = words(
      [20, 2],
      [0, 2],
      [8, 2],
      [0, 4],
      [crc32(content), 4],
      [packed.length, 4],
      [size, 4],
      [name.length, 2],
      [0, 2],
    );
    const offset = Buffer.concat(bodies).length;
    bodies.push(words([0x04034b50, 4]), shared, Buffer.from(name), packed);
    directory.push(
      words([0x02014b50, 4], [20, 2]),
      shared,
      Buffer.alloc(10),
      words([offset, 4]),
      Buffer.from(name),
    );
  }
  const [body, listing] = [Buffer.concat(bodies), Buffer.concat(directory)];
  const count = entries.length;
  const end = words(
    [0x06054b50, 4],
    [0, 4],
    [count, 2],
    [count, 2],
    [listing.length, 4],
    [body.length, 4],
    [0, 2],
  );
  return Buffer.concat([body, listing, end]);
}

function words(...values: [value: number, bytes: number][]): Buffer {
  return Buffer.concat(
    values.map(([value, bytes]) => {
      const word = Buffer.alloc(bytes);
      word.writeUIntLE(value, 0, bytes);
      return word;
    }),
  );
}
