import { InputError } from "../../model/errors.js";
import type { View } from "../fields/view.js";
import { detached, GAP_MARKS, textOf } from "../fields/words.js";
import { LIMITS } from "../limits.js";
import { codesFor } from "./chunks.js";
import type { Codes, Context, File } from "./table.js";

const SHARED = [
  "check",
  "grader",
  "version",
  "rubric",
  "kind",
  "levels",
  "options",
  "pass",
] as const;

/** A group's rows may lie in several files, beside rows that hold only labels. */
const MOST_CONTEXTS = 10 * LIMITS.groups;

/** A tree with a level for each shared column, so that finding a row's context builds no key. */
interface Branch {
  next: Map<unknown, Branch>;
  code: number;
}

/** Gives rows that agree on their check, grader and so on one shared description. */
export class Contexts {
  readonly all: Context[] = [];
  private readonly known = new Map<File, Map<string, number>>();

  encode(view: View, file: File): Codes {
    const columns = SHARED.map((field) => view.cells.get(field)).filter(
      (cells) => cells !== undefined,
    );
    const codes = codesFor(this.all.length + view.length, view.length);
    const root: Branch = { next: new Map(), code: -1 };
    let branch = root;
    for (let row = 0; row < view.length; row++) {
      // How many leading columns repeat the row above. If all do, so does its context.
      let same = row === 0 ? -1 : 0;
      while (same >= 0 && same < columns.length && columns[same]![row] === columns[same]![row - 1])
        same++;
      if (same < columns.length) {
        branch = root;
        for (const cells of columns) {
          let next = branch.next.get(cells[row]);
          if (next === undefined)
            branch.next.set(cells[row], (next = { next: new Map(), code: -1 }));
          branch = next;
        }
        if (branch.code < 0) branch.code = this.codeOf(view, file, row);
      }
      codes[row] = branch.code;
    }
    return codes;
  }

  private codeOf(view: View, file: File, row: number): number {
    const values = SHARED.map((field) => {
      const text = detached(textOf(view.cells.get(field)?.[row]));
      return (field === "version" || field === "rubric") && GAP_MARKS.includes(text) ? "" : text;
    });
    const probabilityColumn = view.plan.columns.get("probability")?.[0] ?? "";
    const extraRater = view.plan.extraRater ?? false;
    const key = JSON.stringify([values, probabilityColumn, view.numberForm, extraRater]);
    const known = this.known.get(file) ?? new Map<string, number>();
    if (known.has(key)) return known.get(key)!;
    if (this.all.length >= MOST_CONTEXTS) throw tooManyGroups(view.place(row));
    this.known.set(file, known.set(key, this.all.length));
    const shared = Object.fromEntries(SHARED.map((field, index) => [field, values[index]]));
    this.all.push({
      ...(shared as Record<(typeof SHARED)[number], string>),
      file,
      probabilityColumn,
      numberForm: view.numberForm,
      extraRater,
      place: view.place(row),
    });
    return this.all.length - 1;
  }
}

export function tooManyGroups(place?: string): InputError {
  return new InputError(
    `There are more than ${LIMITS.groups} groups of check, grader, version, rubric and --by value.`,
    "One of those columns probably differs on every row. Leave it unread, as in --map check=.",
    place,
  );
}
