import { InputError } from "../model/errors.js";
import type { Reading, SourceReading } from "../model/reading.js";
import { FIELDS } from "./fields/names.js";
import { naturalOrder } from "./fields/words.js";
import { FATES, type File, type Table, USED } from "./table/table.js";

/** How the columns were read, and what became of every row. */
export function account({ fate, files }: Table, dropped: ReadonlyMap<string, number>): Reading {
  const counts = new Float64Array(FATES.length);
  for (let row = 0; row < fate.length; row++) counts[fate[row]!]!++;
  const reasons = new Map(dropped);
  for (const [at, reason] of FATES.entries())
    if (at !== USED) reasons.set(reason, (reasons.get(reason) ?? 0) + counts[at]!);
  const setAside = [...reasons]
    .map(([reason, rows]) => ({ reason, rows }))
    .filter(({ rows }) => rows > 0)
    .sort((a, b) => naturalOrder(a.reason, b.reason));
  return {
    rowsRead: [...dropped.values()].reduce((sum, rows) => sum + rows, fate.length),
    rowsUsed: counts[USED]!,
    setAside,
    sources: sourceReadings(files),
    join: null,
  };
}

export function sourceReadings(files: readonly File[]): SourceReading[] {
  return files.map(({ origin, role, fields }) => ({
    source: origin.source,
    role,
    format: origin.format,
    fields: Object.fromEntries(
      FIELDS.filter((field) => fields.has(field)).map((field) => [
        field,
        [...fields.get(field)!].join(", "),
      ]),
    ),
  }));
}

export function nothingLeft({ setAside, sources }: Reading): InputError {
  const reasons = setAside.map(({ reason, rows }) => `${rows} ${reason}`).join(", ");
  return new InputError(
    `No row with an answer is left${reasons ? ` (set aside: ${reasons})` : ""}.`,
    "Check the input, and any --where.",
    sources[0]?.source,
  );
}
