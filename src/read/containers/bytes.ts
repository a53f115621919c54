import { pipeline } from "node:stream";
import { InputError } from "../../model/errors.js";
import { LIMITS } from "./limits.js";

/** Small enough that a batch's rows are gone before the garbage collector has to move them. */
export const PIECE_BYTES = 1 << 16;

const FILE_FAULTS = new Map<string | undefined, [problem: string, remedy: string]>([
  ["ENOENT", ["There is no such file.", "Check the name and the folder."]],
  ["EISDIR", ["This is a folder.", "Name the files in it, such as folder/*.csv."]],
  ["EACCES", ["The file may not be read.", "Check its permissions."]],
]);

/** A file's bytes, with the system's errors as messages. */
export async function* fileBytes(
  open: () => AsyncIterable<Buffer>,
  source: string,
): AsyncGenerator<Buffer> {
  try {
    yield* open();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const [problem, remedy] = FILE_FAULTS.get(code) ?? [
      `The file cannot be read (${code ?? message}).`,
      "Check the path.",
    ];
    throw new InputError(problem, remedy, source);
  }
}

export async function* gunzip(bytes: AsyncIterable<Buffer>, source: string): AsyncIterable<Buffer> {
  const { createGunzip } = await import("node:zlib");
  const unpacker = createGunzip({ chunkSize: PIECE_BYTES });
  let unpacked = 0;
  try {
    for await (const piece of pipeline(bytes, unpacker, () => {}) as AsyncIterable<Buffer>) {
      unpacked += piece.length;
      if (unpacked > LIMITS.record && unpacked > LIMITS.unpackRatio * unpacker.bytesWritten) {
        const problem = `The file unpacks to over the limit of ${LIMITS.unpackRatio} times its size.`;
        throw new InputError(problem, "If it is what you expect, unpack it first.", source);
      }
      yield piece;
    }
  } catch (error) {
    throw damaged("gzip", error, source);
  }
}

/** A library's complaint about a file, as a message. */
export function damaged(container: string, error: unknown, source: string): InputError {
  if (error instanceof InputError) return error;
  const problem = `The ${container} file cannot be read (${(error as Error).message}).`;
  return new InputError(problem, "It may be cut off or damaged: export it again.", source);
}
