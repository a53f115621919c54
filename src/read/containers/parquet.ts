import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type ColumnMetaData,
  parquetScan,
  parquetSchema,
  type SchemaTree,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import type { Origin } from "../batch.js";
import { batchOfColumns, type Cells, numberedRun, type Table } from "./batches.js";
import { damaged } from "./bytes.js";
import { LIMITS, tooLarge } from "./limits.js";
import { plainNumbers } from "./numbers.js";
import { requireSoundPages } from "./parquet-pages.js";

/** What a cell takes in memory, however well it was packed. */
const BYTES_A_CELL = 8;

/** One batch for each row group. Only the columns that are read are unpacked. */
export async function* parquetTables(
  origin: Origin,
  stored: string | Buffer,
): AsyncIterable<Table> {
  const refuse = (error: unknown): never => {
    throw damaged("Parquet", error, origin.source);
  };
  const { file, scan, schema } = await openScan(stored).catch(refuse);
  const names = [...schema.keys()];
  const groups = scan.metadata.row_groups.filter((group) => group.num_rows > 0);
  for (const [at, range] of scan.ranges.entries()) {
    const cellsOf = async (column: string): Promise<Cells> => {
      const chunks = groups[at]!.columns.flatMap(({ meta_data: chunk }) =>
        chunk?.path_in_schema[0] === column ? chunk : [],
      );
      requireFit(chunks, column, origin.source);
      for (const chunk of chunks) await requireSoundPages(file, chunk);
      const cells: Cells = await scan.readColumn({ column, ...range });
      if (cells.length !== range.rowEnd - range.rowStart) throw new Error("a column is cut short");
      return holdsOddNumbers(schema.get(column)!) ? Array.from(cells, plainNumbers) : cells;
    };
    const run = numberedRun(origin, range.rowStart);
    yield batchOfColumns(run, names, range.rowEnd - range.rowStart, (name) =>
      cellsOf(name).catch(refuse),
    );
  }
}

async function openScan(stored: string | Buffer) {
  const file: AsyncBuffer =
    typeof stored === "string" ? await asyncBufferFromFile(stored) : new Uint8Array(stored).buffer;
  const scan = await parquetScan({ file, compressors, useOffsetIndex: false });
  const { children } = parquetSchema(scan.metadata);
  const { row_groups: groups, num_rows: rows } = scan.metadata;
  const counted = groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  if (counted !== Number(rows) || children.some(({ element }) => typeof element.name !== "string"))
    throw new Error("its footer is damaged");
  return { file, scan, schema: new Map(children.map((column) => [column.element.name, column])) };
}

function holdsOddNumbers({ element, children }: SchemaTree): boolean {
  return element.type === "FLOAT" || element.type === "INT64" || children.some(holdsOddNumbers);
}

function requireFit(chunks: ColumnMetaData[], column: string, source: string): void {
  const bytes = chunks
    .map((chunk) =>
      Math.max(Number(chunk.total_uncompressed_size), BYTES_A_CELL * Number(chunk.num_values)),
    )
    .reduce((sum, size) => sum + size, 0);
  if (bytes <= LIMITS.whole) return;
  throw tooLarge(
    `Unpacked, one row group of ${JSON.stringify(column)}`,
    LIMITS.whole,
    "Write the file with smaller row groups.",
    source,
  );
}
