import { InputError } from "../model/errors.js";
import { reportProgress } from "../model/progress.js";
import type { Batch } from "./batch.js";
import { countIn, type Table } from "./containers/batches.js";
import { ExportReader, requireKnownFormat, toolOf } from "./containers/exports.js";
import { memoryTables } from "./containers/memory.js";
import { type Role, type Settings, settingsFor } from "./containers/settings.js";
import { type Input, type Source, sourcesOf } from "./input.js";

/**
 * The rows of every source in turn. No batch is empty, unless it only reports rows set aside.
 *
 * @param options The caller's settings, as given.
 */
export async function* openInput(input: Input, options: object, role: Role): AsyncIterable<Batch> {
  const settings = settingsFor(options, role);
  requireKnownFormat(settings.format);
  for (const source of sourcesOf(input)) {
    const { name, tables } = await openSource(source, role, settings);
    const setAside = new Map<string, number>();
    let rows = 0;
    for await (const batch of standardise(tables, { role, options }, settings)) {
      for (const [reason, count] of batch.setAside) countIn(setAside, reason, count);
      if (batch.length > 0 || batch.setAside.size > 0) yield batch;
      rows += batch.length;
      reportProgress("Reading rows", rows);
    }
    if (rows === 0) throw noRows(name, role, setAside);
  }
}

async function openSource(source: Source, role: Role, settings: Settings) {
  if (typeof source !== "string") {
    const name = role === "labels" ? "labels" : "rows";
    return { name, tables: memoryTables(source, name, settings) };
  }
  const { fileTables, sourceOf } = await import("./containers/file.js");
  return { name: sourceOf(source), tables: fileTables(source, settings) };
}

/** Tables as they are or, if the first shows them to be a tool's export, as standard rows. */
async function* standardise(
  tables: Iterable<Table> | AsyncIterable<Table>,
  context: { role: Role; options: object },
  { format, skipInvalid }: Settings,
): AsyncIterable<Batch> {
  let first: Table["origin"] | undefined;
  let reader: ExportReader | undefined;
  for await (const table of tables) {
    if (!first && table.length > 0) {
      first = table.origin;
      const tool = toolOf(table, format);
      reader = tool && new ExportReader(tool.name, tool.open(context), skipInvalid);
    }
    yield reader ? await reader.read(table) : table;
  }
  if (reader && first) yield reader.end(first);
}

function noRows(source: string, role: Role, setAside: ReadonlyMap<string, number>): InputError {
  if (setAside.size === 0) {
    return new InputError(
      "There are no rows.",
      `Check that the ${role} were written out in full.`,
      source,
    );
  }
  const counts = [...setAside].map(([reason, count]) => `${reason} (${count})`).join("; ");
  return new InputError(
    `It holds no usable ${role}.`,
    `Everything was set aside: ${counts}.`,
    source,
  );
}
