import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { InputError, quote } from "../../model/errors.js";
import { type Peeked, prepend } from "./streams.js";

/** Bytes as text, by the WHATWG Encoding Standard, in which a byte-order mark names the encoding. */
export async function* decode(
  bytes: Peeked<Buffer>,
  source: string,
  encoding?: string,
): AsyncIterable<string> {
  // Adds the large tables of East Asian encodings, which would slow every start.
  if (encoding !== undefined) await import("@exodus/bytes/encoding.js");
  const decoder = decoderFor(getBOMEncoding(bytes.head) ?? encoding ?? "utf-8");
  try {
    for await (const piece of prepend(bytes.head, bytes.rest))
      yield decoder.decode(piece, { stream: true });
    yield decoder.decode();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    const remedy = "Name its encoding, such as --encoding windows-1252, or save it as UTF-8.";
    throw new InputError(
      `The file is not valid ${decoder.encoding.toUpperCase()} text.`,
      remedy,
      source,
    );
  }
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    const remedy = "It must name an encoding, such as windows-1252, utf-16le or shift_jis.";
    throw new InputError(`--encoding is ${quote(encoding)}.`, remedy);
  }
}
