import { HASH_COLUMN } from "../../model/content-columns.js";
import { gateOptions } from "../../model/options/gate.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { sourceReadings } from "../account.js";
import { columnsToKeep, contentOf, usualColumns } from "../content.js";
import { textOf } from "../fields/words.js";
import { contextAt, type Table } from "../table/table.js";

/** Marks the hash of an item that had no text, and so says nothing of one. */
const TEXTLESS = "a-";

function contentIn(options: object): string[] | undefined {
  return resolveOptions({ content: gateOptions.content }, options).content;
}

/** The columns that tell one revision of an item from another. */
export function revisionColumns(options: object): string[] {
  return columnsToKeep(contentIn(options));
}

/** Hashes an item's text as the gate did when it queued the item. */
export function revisionTest(table: Table, options: object) {
  const { kept } = table;
  const columns = contentIn(options) ?? usualColumns(sourceReadings(table.files));
  return (label: number, answers: Uint32Array): boolean => {
    const stated = textOf(kept.get(HASH_COLUMN)?.[label]);
    if (stated === "" || stated.startsWith(TEXTLESS)) return false;
    if (contextAt(table, label).file.role !== "labels") return false;
    const rows = Array.from(answers, (row) => (column: string) => kept.get(column)?.[row]);
    const { hash } = contentOf(rows, columns);
    return hash !== null && hash !== stated;
  };
}
