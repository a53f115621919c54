import type { GroupKey } from "../../model/dataset.js";
import { InputError, quote } from "../../model/errors.js";
import { DEFAULT_CHECK } from "../fields/names.js";
import { fileNames } from "../fields/scope.js";
import { naturalOrder } from "../fields/words.js";
import { LIMITS } from "../limits.js";
import { tooManyGroups } from "../table/contexts.js";
import {
  type Context,
  ERRED,
  type File,
  MALFORMED,
  NO_ITEMS,
  NO_LABEL,
  numberAt,
  type Table,
} from "../table/table.js";

/** One check, grader, version and rubric: a group, before any `--by` splits it. */
export interface Family {
  /** From 1. */
  number: number;
  key: Omit<GroupKey, "slice">;
  contexts: Context[];
  /** Its answers and failures, ordered by item. */
  rows: Uint32Array;
}

export interface Partition {
  families: Family[];
  /** Each row's family; 0 for a row that holds only a label, or was set aside. */
  familyOf: Uint16Array;
}

/** Sorts the rows into families. @param apart Two inputs never share a family. */
export function partition(table: Table, apart: boolean): Partition {
  const { order } = table;
  const { familyOf, answered, present } = findAnswerRows(table);
  const families = new Map<string, Family>();
  const numbers = new Uint16Array(table.contexts.length);
  const enrol = (code: number, family: Family) => {
    family.contexts.push(table.contexts[code]!);
    numbers[code] = family.number;
  };
  const familyFor = (context: Context) => {
    const key = familyKeyOf(context, table.files);
    const name = JSON.stringify([key, apart && context.file.input]);
    if (!families.has(name))
      families.set(name, { number: families.size + 1, key, contexts: [], rows: order });
    if (families.size > LIMITS.groups) throw tooManyGroups(context.place);
    return families.get(name)!;
  };
  table.contexts.forEach((context, code) => answered[code] && enrol(code, familyFor(context)));
  const answering = [...families.values()];
  table.contexts.forEach((context, code) => {
    if (present[code] && !answered[code])
      enrol(code, soleOwner(context, answering) ?? familyFor(context));
  });

  // So far `familyOf` holds 1 for an answer or a failure, and 0 for any other row.
  for (let row = 0; row < table.length; row++) familyOf[row]! *= numbers[table.context[row]!]!;
  const rows = bucket(order, familyOf, families.size + 1);
  for (const family of families.values()) family.rows = rows[family.number]!;
  const all = [...families.values()].sort((a, b) => compareKeys(a.key, b.key));
  for (const field of ["check", "grader", "version", "rubric"] as const)
    refuseCaseVariants(
      field,
      all.map(({ key, contexts }) => [key[field] ?? "", contexts[0]!.place]),
    );
  return { families: all, familyOf };
}

/** Splits rows by a small code, keeping their order. */
export function bucket(
  rows: Uint32Array,
  codeOf: Uint16Array | Uint32Array,
  size: number,
): Uint32Array[] {
  const starts = new Uint32Array(size + 1);
  for (let at = 0; at < rows.length; at++) starts[codeOf[rows[at]!]! + 1]!++;
  const whole = starts.includes(rows.length);
  for (let code = 0; code < size; code++) starts[code + 1]! += starts[code]!;
  const sorted = whole ? rows : new Uint32Array(rows.length);
  const buckets = Array.from({ length: size }, (_, code) =>
    sorted.subarray(starts[code], starts[code + 1]),
  );
  if (!whole)
    for (let at = 0; at < rows.length; at++) sorted[starts[codeOf[rows[at]!]!]!++] = rows[at]!;
  return buckets;
}

/** Marks with 1 the rows that hold an answer or a failure, and notes which contexts have any. */
function findAnswerRows({ length, contexts, context, holds, fate, texts, numbers }: Table) {
  const familyOf = new Uint16Array(length);
  const answered = new Uint8Array(contexts.length);
  const present = new Uint8Array(contexts.length);
  const mayAnswer = contexts.map(({ file, extraRater }) => file.hasAnswers && !extraRater);
  const ungraded = contexts.map(
    ({ file, grader, version }) =>
      grader === "" && (file.namesGraders || (file.origin.standard && version === "")),
  );
  for (let row = 0; row < length; row++) {
    if (fate[row] === MALFORMED) continue;
    const code = context[row]!;
    if (numbers.count?.[row] === 0) {
      fate[row] = NO_ITEMS;
      continue;
    }
    if (holds[row] === 0) {
      const labelled = Boolean(texts.label.codes?.[row]);
      const forLabelling = labelled || numberAt(numbers.sample_rate, row) >= 0;
      if (!mayAnswer[code] || (ungraded[code] && forLabelling)) {
        if (!labelled) fate[row] = NO_LABEL;
        continue;
      }
    } else if (holds[row] !== ERRED) answered[code] = 1;
    familyOf[row] = present[code] = 1;
  }
  return { familyOf, answered, present };
}

function familyKeyOf(
  { check, grader, version, rubric, file }: Context,
  files: readonly File[],
): Family["key"] {
  return {
    check: check || DEFAULT_CHECK,
    grader: grader || defaultGrader(file, files),
    version: version || null,
    rubric: rubric || null,
  };
}

/** `old/results.csv` and `new/results.csv` are two graders. */
function defaultGrader({ origin }: File, files: readonly File[]): string {
  const shared = files.some(
    (other) =>
      other.role === "answers" &&
      other.origin.name === origin.name &&
      other.origin.source !== origin.source,
  );
  return shared && fileNames(origin.source).includes(origin.name) ? origin.source : origin.name;
}

/** A call that failed names no version, so its row goes to the only group that it can be from. */
function soleOwner(failed: Context, families: readonly Family[]): Family | undefined {
  const fits = (other: Context) =>
    other.file === failed.file &&
    other.check === failed.check &&
    (["grader", "version", "rubric"] as const).every(
      (field) => failed[field] === "" || failed[field] === other[field],
    );
  const check = failed.check || DEFAULT_CHECK;
  const owners = families.filter(({ key, contexts }) => key.check === check && contexts.some(fits));
  return owners.length === 1 ? owners[0] : undefined;
}

function compareKeys(a: Family["key"], b: Family["key"]): number {
  return (
    naturalOrder(a.check, b.check) ||
    naturalOrder(a.grader, b.grader) ||
    naturalOrder(a.version ?? "", b.version ?? "") ||
    naturalOrder(a.rubric ?? "", b.rubric ?? "")
  );
}

/** `Jev` beside `jev` may be one grader or two, and either guess can mislead. */
export function refuseCaseVariants(field: string, names: readonly [string, string?][]): void {
  const seen = new Map<string, string>();
  for (const [name, place] of names) {
    const plain = name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/(?<=\p{L})[.,;:]+$/u, "");
    const other = seen.get(plain) ?? name;
    seen.set(plain, name);
    if (other === name) continue;
    throw new InputError(
      `The ${field} ${quote(name)} differs from ${quote(other)} only in letter case or the like.`,
      "Spell them alike if they are one, or give them clearly different names.",
      place,
    );
  }
}
