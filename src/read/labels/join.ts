import type { Group } from "../../model/dataset.js";
import { InputError, quote, quoteList } from "../../model/errors.js";
import type { Join, Unmatched } from "../../model/reading.js";
import { naturalOrder } from "../fields/words.js";
import { contextAt, type File, type Table, UNCLAIMED } from "../table/table.js";
import type { Pool } from "./pool.js";

const EXAMPLES = 5;

/** Refuses label files that cannot be joined to anything. */
export function requireJoinable(table: Table): void {
  const [answers, sheets] = (["answers", "labels"] as const).map((role) =>
    table.files.filter((file) => file.role === role),
  );
  for (const sheet of sheets!) {
    const remedy =
      "Name it with --label-map label=COLUMN, or list a column per rater, as in label=ann,bo. A column per check is found by the check's name.";
    if (!sheet.fields.has("label") && !sheet.fields.has("sample_rate"))
      throw lacks(sheet, "labels", remedy);
    if (!sheet.fields.has("item"))
      throw lacks(sheet, "item", "Name it with --label-map item=COLUMN.");
  }
  if (sheets!.length > 0 && !answers!.some(({ fields }) => fields.has("item")))
    throw lacks(
      answers![0]!,
      "item, by which labels are joined",
      "Name it with --map item=COLUMN.",
    );
}

function lacks({ columns, origin }: File, what: string, remedy: string): InputError {
  return new InputError(
    `No column holds the ${what}. The columns are ${quoteList([...columns], 30)}.`,
    remedy,
    origin.source,
  );
}

/** How the label files met the answers, once the groups have claimed their labels. */
export function joinReport(table: Table, pool: Pool, groups: readonly Group[]): Join {
  const { item, fate, texts } = table;
  const join: Join = {
    matched: 0,
    labelsWithoutAnswer: { count: 0, examples: [] },
    answersWithoutLabel: { count: 0, examples: [] },
  };
  const note = (side: Unmatched, id: number, check: string | null) => {
    const name = side.examples.length < EXAMPLES ? table.items.nameOf(id) : null;
    if (name !== null) side.examples.push({ item: name, check });
    side.count++;
  };
  for (const [check, rows] of [...pool].sort(([a], [b]) => naturalOrder(a ?? "", b ?? ""))) {
    let [given, claimed] = [false, false];
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at]!;
      if (texts.label.codes?.[row] && contextAt(table, row).file.role === "labels") {
        given = true;
        claimed ||= fate[row] !== UNCLAIMED;
      }
      if (at + 1 < rows.length && item[rows[at + 1]!] === item[row]) continue;
      if (claimed) join.matched++;
      else if (given) note(join.labelsWithoutAnswer, item[row]!, check);
      given = claimed = false;
    }
  }
  const countedFor = new Uint32Array(table.items.count);
  let number = 0;
  for (const [at, { key, items }] of groups.entries()) {
    if (key.check !== groups[at - 1]?.key.check) number++;
    for (let index = 0; index < items.length; index++) {
      const id = items.id[index]!;
      if (items.labelStart[index + 1]! > items.labelStart[index]! || countedFor[id] === number)
        continue;
      countedFor[id] = number;
      note(join.answersWithoutLabel, id, key.check);
    }
  }
  if (join.matched === 0 && join.labelsWithoutAnswer.count > 0) throw nothingJoined(table, join);
  return join;
}

function nothingJoined(
  { files }: Table,
  { labelsWithoutAnswer, answersWithoutLabel }: Join,
): InputError {
  const show = ({ examples }: Unmatched) =>
    examples
      .slice(0, 3)
      .map(
        ({ item, check }) =>
          `${quote(item)} (${check === null ? "no check" : `check ${quote(check)}`})`,
      )
      .join(", ");
  const answers =
    answersWithoutLabel.examples.length > 0
      ? `; the answers are for ${show(answersWithoutLabel)}`
      : "";
  const sheets = files.filter(({ role }) => role === "labels").map(({ origin }) => origin.source);
  return new InputError(
    `No label matches an answer. The labels are for ${show(labelsWithoutAnswer)}${answers}.`,
    "Item, check, any rubric and the text behind any content_hash must be the same on both sides. Name their columns with --label-map and --map, or give a label file its check with --set FILE:check=NAME.",
    [...new Set(sheets)].join(", "),
  );
}
