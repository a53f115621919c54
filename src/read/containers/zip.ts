import { buffer } from "node:stream/consumers";
import { crc32, inflateRawSync } from "node:zlib";
import { Decompress } from "fzstd";
import { type Entry, fromBufferPromise } from "yauzl";
import { damaged } from "./bytes.js";
import { LIMITS, tooLarge } from "./limits.js";

/** A zip file's entries, each unpacked when it is asked for. Where a name repeats, the last stands. */
export interface Zip {
  /** Unpacked sizes by name. */
  sizes: ReadonlyMap<string, number>;
  unpack(name: string): Promise<Buffer>;
}

const UNPACKERS = new Map<number, (packed: Buffer, size: number) => Buffer>([
  [0, (packed) => packed],
  [8, (packed, size) => inflateRawSync(packed, { maxOutputLength: Math.max(size, 1) })],
  [93, unpackZstd],
]);

export async function openZip(bytes: Buffer, source: string): Promise<Zip> {
  const refuse = (error: unknown): never => {
    throw damaged("zip", error, source);
  };
  const { zip, entries } = await listEntries(bytes).catch(refuse);

  async function unpack(entry: Entry): Promise<Buffer> {
    if (entry.uncompressedSize > LIMITS.whole) {
      throw tooLarge(
        `Unpacked, ${JSON.stringify(entry.fileName)}`,
        LIMITS.whole,
        "Unpack the file first.",
        source,
      );
    }
    const unpacker = UNPACKERS.get(entry.compressionMethod);
    if (!unpacker || entry.isEncrypted())
      throw new Error("it has a password or an unknown compression");
    const packed = await buffer(await zip.openReadStreamPromise(entry, { decodeFileData: false }));
    const unpacked = unpacker(packed, entry.uncompressedSize);
    if (crc32(unpacked) !== entry.crc32) throw new Error("it fails its checksum");
    return unpacked;
  }

  return {
    sizes: new Map([...entries].map(([name, entry]) => [name, entry.uncompressedSize])),
    unpack: (name) => unpack(entries.get(name)!).catch(refuse),
  };
}

async function listEntries(bytes: Buffer) {
  const zip = await fromBufferPromise(bytes);
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
  return { zip, entries };
}

/** Into a buffer of the stated size, so that an entry cannot grow past it. */
function unpackZstd(packed: Buffer, size: number): Buffer {
  const bytes = Buffer.alloc(size);
  let filled = 0;
  new Decompress((piece) => {
    bytes.set(piece, filled);
    filled += piece.length;
  }).push(packed, true);
  return bytes;
}
