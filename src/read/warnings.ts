import type { GroupKey } from "../model/dataset.js";
import { quote, quoteList, type Warning } from "../model/errors.js";
import type { Family } from "./groups/partition.js";
import type { Table } from "./table/table.js";

type Key = Pick<GroupKey, "check" | "grader">;

function about({ check, grader }: Key): string {
  return `Check ${quote(check)}, grader ${quote(grader)}`;
}

/** Everything that reading can warn of. */
export const warnings = {
  repeatsWithoutRun: (key: Key, item: string) => ({
    code: "repeats-without-run",
    message: `${about(key)}: item ${quote(item)} has several answers and no run to tell them apart. They count as repeats of one item. If they answer different checks, add --map check=COLUMN.`,
  }),
  labelsDisagree: (key: Key, items: number) => ({
    code: "labels-disagree",
    message: `${about(key)}: on ${items} of its items, rows with no rater give different labels. Each counts as a vote on the item. If they are different items, name those with --map item=COLUMN, or leave it unread with --map item=.`,
  }),
  labelsDiffer: (key: Key, other: string, items: number) => ({
    code: "labels-differ-between-graders",
    message: `${about(key)}: ${items} of its items have another label beside the answers of ${quote(other)}. Each grader is judged by the labels beside it. To use one set, put them in a file for --labels.`,
  }),
  labelsNeverAnswered: (key: Key, labels: string[]) => ({
    code: "labels-never-answered",
    message: `${about(key)}: the grader never answers ${quoteList(labels)}, so such a label counts against it. If it is a slip, correct it or add --not-applicable.`,
  }),
  classColumnsUnread: (key: Key, classes: string[]) => ({
    code: "class-columns-unread",
    message: `${about(key)}: the columns named after its classes were not read. If they hold probabilities, add --map probabilities=${classes.join(",")}.`,
  }),
  optionsCounted: (key: Key, options: number) => ({
    code: "options-counted",
    message: `${about(key)}: its concentration became a probability on the ${options} options that occur. If it had more, list them with --options.`,
  }),
  ratingWithoutPass: (key: Key) => ({
    code: "rating-without-pass",
    message: `${about(key)}: nothing says which labels pass. Give the lowest that does, as in --pass 4.`,
  }),
  namesAreNoItems: () => ({
    code: "names-are-no-items",
    message:
      "Many item names come up again with another answer and another label, so each row counts as an item of its own, and none can be paired. If the rows differ in check, run or rater, name that column with --map.",
  }),
  nameMissing: (place: string, field: string, name: string) => ({
    code: "name-missing",
    message: `${place}: this row has no ${field}, though others do. Such rows are a group of their own, named ${quote(name)}.`,
  }),
  repeatsWithoutItem: (source: string, field: string) => ({
    code: "repeats-without-item",
    message: `${source} has a ${field} but no item, so each row counts as an item of its own. If rows share items, add --map item=COLUMN.`,
  }),
} satisfies Record<string, (...details: never[]) => Warning>;

/** Warns of rows that lack a name which their other fields, or other rows, call for. */
export function gapWarnings({ files }: Table, families: readonly Family[]): Warning[] {
  const withoutItem = files.flatMap(({ fields, origin }) => {
    const field = ["run", "rater"].find((name) => fields.has(name));
    return field === undefined || fields.has("item")
      ? []
      : warnings.repeatsWithoutItem(origin.source, field);
  });
  const withoutName = (["check", "grader"] as const).flatMap((field) => {
    const naming = new Set(
      families.flatMap(({ contexts }) =>
        contexts.filter((one) => one[field] !== "").map(({ file }) => file),
      ),
    );
    return families.flatMap(({ key, contexts }) => {
      const gap =
        contexts.every((one) => one[field] === "") && contexts.find(({ file }) => naming.has(file));
      return gap ? warnings.nameMissing(gap.place, field, key[field]) : [];
    });
  });
  return [...withoutItem, ...withoutName];
}

/** Twenty checks with one fault need one warning. */
export function oneOfEach(all: readonly Warning[]): Warning[] {
  return [...new Set(all.map(({ code }) => code))].map((code) => {
    const [first, ...more] = all.filter((warning) => warning.code === code);
    const others = more.length === 0 ? "" : ` The same goes for ${more.length} more.`;
    return { code, message: first!.message + others };
  });
}
