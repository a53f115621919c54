import { InputError, quoteList } from "../model/errors.js";
import { findColumn } from "../read/fields/names.js";
import { textOf } from "../read/fields/words.js";
import { openInput } from "../read/open.js";
import { columnsToKeep } from "../read/content.js";
import type { ItemTexts } from "./content.js";

const NAME_COLUMNS = ["item", "item_id", "id"];

/** Reads the file that `--items` names. */
export async function readItemTexts(
  path: string,
  { content }: { content: string[] | undefined },
): Promise<ItemTexts> {
  const texts: ItemTexts = { columns: new Set(), rows: new Map() };
  for await (const batch of openInput(path, { format: "table" }, "answers")) {
    if (batch.length === 0) continue;
    const [nameColumn] = NAME_COLUMNS.flatMap((name) => findColumn(batch.columns, name) ?? []);
    if (nameColumn === undefined) {
      const problem = `No column names the item. The columns are ${quoteList(batch.columns)}.`;
      throw new InputError(problem, "Call it item or id.", batch.origin.source);
    }
    const wanted = columnsToKeep(content).filter((name) => findColumn(batch.columns, name));
    const [names, ...cells] = await batch.read([
      nameColumn,
      ...wanted.map((name) => findColumn(batch.columns, name)!),
    ]);
    for (const column of wanted) texts.columns.add(column);
    for (let row = 0; row < batch.length; row++) {
      const name = textOf(names?.[row]);
      const cellsOf = (column: string) => cells[wanted.indexOf(column)]?.[row];
      texts.rows.set(name, [...(texts.rows.get(name) ?? []), cellsOf]);
    }
  }
  return texts;
}
