import { crc32 } from "node:zlib";
import type { AsyncBuffer, ColumnMetaData } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { LIMITS } from "./limits.js";

/**
 * Throws unless a column chunk's pages agree with their checksums and with the file's footer.
 * The decoder trusts each page's header, and a damaged one can keep it busy for ever.
 */
export async function requireSoundPages(file: AsyncBuffer, chunk: ColumnMetaData): Promise<void> {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const bytes = await file.slice(start, start + Number(chunk.total_compressed_size));
  const reader = { view: new DataView(bytes), offset: 0 };
  for (let left = Number(chunk.num_values); left > 0; ) {
    const page = parquetHeader(reader);
    const second = page.data_page_header_v2;
    const values = (page.data_page_header ?? second)?.num_values;
    const counts = [
      page.compressed_page_size,
      page.uncompressed_page_size,
      page.dictionary_page_header?.num_values ?? values,
      second ? second.definition_levels_byte_length + second.repetition_levels_byte_length : 0,
    ];
    const sound = counts.every((count) => Number.isInteger(count) && count! >= 0);
    if (!sound || (values ?? 0) > left || page.uncompressed_page_size > LIMITS.whole)
      throw new Error("a page's header is damaged");
    const content = new Uint8Array(bytes, reader.offset, page.compressed_page_size);
    if (page.crc !== undefined && page.crc >>> 0 !== crc32(content))
      throw new Error("a page fails its checksum");
    reader.offset += content.length;
    left -= values ?? 0;
  }
}
