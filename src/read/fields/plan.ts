import { InputError, quote, quoteList } from "../../model/errors.js";
import type { Batch } from "../batch.js";
import {
  ANSWER_FIELDS,
  classInName,
  type Field,
  FIELDS,
  findColumn,
  LABEL_FILE_FIELDS,
  meaningOf,
  NUMBER_FIELDS,
  plainName,
  SCALE_FIELDS,
} from "./names.js";
import type { Assignment } from "./settings.js";

/** Where each field of a batch's rows comes from. */
export interface Plan {
  columns: Map<Field, string[]>;
  constants: Map<Field, string>;
  /** Reads one more rater's column of rows whose answers another plan reads. */
  extraRater?: boolean;
}

interface PlanRequest {
  role: "answers" | "labels";
  /** Later ones outrank earlier ones. */
  map: readonly Assignment[];
  set: readonly Assignment[];
  /** Checks that a column may be named after. */
  checks: readonly string[];
  /** Whether a field whose mapped column is absent may be found by name, as in one of many files. */
  lenient: boolean;
}

export function planFields(batch: Batch, request: PlanRequest): Plan {
  const constants = new Map(request.set.map(({ name, value }) => [name, value]));
  const plan: Plan = { columns: new Map(), constants };
  const settled = new Set(constants.keys());
  for (const { name, value } of request.map) {
    const columns = mappedColumns(batch.columns, value);
    if (columns.length > 0 && !constants.has(name)) plan.columns.set(name, columns);
    else if (value === "") plan.columns.delete(name);
    if (columns.length > 0 || value === "" || !request.lenient) settled.add(name);
  }
  // Whoever names one kind of answer does not want another found beside it.
  if (NUMBER_FIELDS.some((field) => plan.columns.has(field)))
    for (const field of NUMBER_FIELDS) settled.add(field);

  const taken = new Set([...plan.columns.values()].flat());
  const free = batch.columns.filter((column) => !taken.has(column));
  const open = (request.role === "labels" ? LABEL_FILE_FIELDS : FIELDS).filter(
    (field) => !settled.has(field),
  );
  if (batch.origin.standard) {
    for (const field of open) if (free.includes(field)) plan.columns.set(field, [field]);
  } else {
    recognise(plan, batch, free, open, request);
  }
  return plan;
}

/** The columns that a `--map` value names; none unless all are there. */
export function mappedColumns(columns: readonly string[], value: string): string[] {
  if (value === "") return [];
  if (columns.includes(value)) return [value];
  const found = value.split(",").map((name) => findColumn(columns, name.trim()));
  return found.every((column) => column !== undefined) ? found : [];
}

/** Finds, by their names, the columns of the `open` fields among those that no flag has taken. */
function recognise(
  plan: Plan,
  batch: Batch,
  free: string[],
  open: readonly Field[],
  request: PlanRequest,
): void {
  const candidates = candidatesOf(free, open);
  const has = (field: Field) => candidates.has(field) || plan.columns.has(field);
  const offer = (field: Field, columns: string[], least = 1) => {
    if (open.includes(field) && columns.length >= least) plan.columns.set(field, columns);
  };
  const named = (...names: string[]) =>
    free.filter((column) => names.includes(plainName(column))).slice(0, 1);
  const checks = new Set(request.checks.map(plainName));
  const afterChecks = has("check") ? [] : free.filter((column) => checks.has(plainName(column)));

  // `kind`, `options` and `pass` are everyday words: they describe the scale only in company.
  if (!(candidates.has("kind") && candidates.has("pass") && candidates.has("grader"))) {
    const legend = named("legend");
    for (const field of SCALE_FIELDS) candidates.delete(field);
    if (has("probabilities")) offer("levels", legend);
  }
  const perClass = free.filter((column) => classInName(column) !== undefined);
  if (isColumnPerClass(perClass) && !has("probabilities") && open.includes("probabilities")) {
    const others = candidates.get("probability")?.filter((column) => !perClass.includes(column));
    if (!others?.length) {
      candidates.delete("probability");
      offer("probabilities", perClass);
    }
  }
  for (const [field, columns] of candidates) {
    if (columns.length > 1) throw twoCandidates(field, columns, batch, request);
    plan.columns.set(field, columns);
  }
  if (!NUMBER_FIELDS.some((field) => field !== "answer" && has(field)))
    offer("probability", named("score"));
  if (!ANSWER_FIELDS.some(has)) offer("probability", afterChecks);
  if (!ANSWER_FIELDS.some(has)) offer("predicted", named("pass", "passed"));
  if (!has("label") && request.role === "labels") offer("label", afterChecks);
  if (!has("label") && !has("rater")) offer("label", free.filter(isRaterColumn), 2);
  // Beside an answer that picks a class, `correct` says whether the pick was right: it is no class.
  const picksClass =
    has("predicted") ||
    has("probabilities") ||
    (has("answer") && !has("probability") && !has("rating"));
  if (!has("label") && !picksClass) offer("label", named("correct", "iscorrect"));
}

function candidatesOf(columns: readonly string[], open: readonly Field[]): Map<Field, string[]> {
  const candidates = new Map<Field, string[]>();
  const tiers = new Map<Field, number>();
  for (const column of columns) {
    const meaning = meaningOf(column);
    if (meaning === undefined || !open.includes(meaning.field)) continue;
    const { field, tier } = meaning;
    const best = tiers.get(field) ?? Infinity;
    if (tier < best) candidates.set(field, []);
    if (tier <= best) candidates.get(field)!.push(column);
    tiers.set(field, Math.min(tier, best));
  }
  return candidates;
}

function isColumnPerClass(columns: readonly string[]): boolean {
  const patterns = columns.map((column) => column.replace(classInName(column)!, "").toLowerCase());
  return columns.length > 1 && new Set(patterns).size === 1;
}

function isRaterColumn(column: string): boolean {
  return /^(rater|annotator|reviewer|label|human)(\d+|[a-z])$/.test(plainName(column));
}

function twoCandidates(field: Field, columns: string[], batch: Batch, { role }: PlanRequest) {
  const flag = role === "labels" ? "--label-map" : "--map";
  return new InputError(
    `The columns ${quoteList(columns)} could each be ${quote(field)}.`,
    `Say which, as in ${flag} ${field}=${columns[0]}.`,
    batch.origin.source,
  );
}
