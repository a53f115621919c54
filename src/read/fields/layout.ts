import { InputError, quoteList } from "../../model/errors.js";
import { ANSWER_FIELDS, type Field, LABEL_FILE_FIELDS, plainName } from "./names.js";
import type { Plan } from "./plan.js";
import type { Settings } from "./settings.js";

/** The fields that may have a column for each grader or check. */
const SPREAD: readonly Field[] = [
  "probability",
  "rating",
  "answer",
  "predicted",
  "confidence",
  "error",
  "latency_ms",
  "cost_usd",
];

export interface Layout {
  columnPer: Settings["columnPer"];
  checks: readonly string[];
  source: string;
}

/** Turns a wide plan into long ones: one for each grader, check or rater that has a column. */
export function lengthen(plan: Plan, layout: Layout): Plan[] {
  for (const [field, columns] of plan.columns) {
    if (columns.length === 1 || [...SPREAD, "label", "probabilities"].includes(field)) continue;
    throw new InputError(
      `${field} is mapped to several columns, ${quoteList(columns)}.`,
      "Name one.",
      layout.source,
    );
  }
  return spreadAnswers(plan, layout).flatMap((long) => spreadLabels(long, layout));
}

function spreadAnswers(plan: Plan, layout: Layout): Plan[] {
  const wide = SPREAD.filter((field) => widthOf(plan, field) > 1);
  const names = plan.columns.get(wide[0] ?? SPREAD.find((field) => plan.columns.has(field))!) ?? [];
  const areChecks = !has(plan, "check") && allChecks(names, layout);
  if (wide.length === 0 && !(areChecks && names.length === 1)) return [plan];

  const per = layout.columnPer ?? (areChecks || has(plan, "grader") ? "check" : "grader");
  const refuse = (problem: string, remedy: string) =>
    new InputError(problem, remedy, layout.source);
  if (wide.some((field) => widthOf(plan, field) !== names.length))
    throw refuse(`${quoteList(wide)} have different numbers of columns.`, "Give each as many.");
  if (has(plan, per))
    throw refuse(
      `${quoteList(names)} would each be a ${per}, but the rows name their ${per} already.`,
      `Set --column-per, or leave that field unread with --map ${per}=.`,
    );
  const paired = names.length > 1 && widthOf(plan, "label") === names.length;
  if (paired && per === "grader" && layout.columnPer === undefined)
    throw refuse(
      `${quoteList(names)} could be checks, each with its label, or graders, with a label per rater.`,
      "Say which: --column-per check or --column-per grader.",
    );
  const fields: Field[] = paired && per === "check" ? [...wide, "label"] : wide;
  return names.map((name, index) =>
    narrow(plan, fields, index, per, per === "check" ? (checkNamed(name, layout) ?? name) : name),
  );
}

function spreadLabels(plan: Plan, layout: Layout): Plan[] {
  const names = plan.columns.get("label") ?? [];
  const answered = ANSWER_FIELDS.some((field) => plan.columns.has(field));
  if (!answered && !has(plan, "check") && allChecks(names, layout))
    return names.map((name, index) => narrow(plan, ["label"], index, "check", name));
  if (names.length < 2) return [plan];
  if (!has(plan, "item") || has(plan, "rater"))
    throw new InputError(
      `${quoteList(names)} would each be a rater, which needs an item column and no rater column.`,
      "Name the items with --map item=COLUMN, or map label to one column.",
      layout.source,
    );
  return names.map((name, index) => {
    const long = narrow(plan, ["label"], index, "rater", name);
    // The answer is read once, beside the first rater.
    for (const field of index === 0 ? [] : long.columns.keys())
      if (!LABEL_FILE_FIELDS.includes(field)) long.columns.delete(field);
    return { ...long, extraRater: index > 0 };
  });
}

function narrow(plan: Plan, fields: Field[], index: number, per: Field, name: string): Plan {
  const columns = new Map(plan.columns);
  for (const field of fields) columns.set(field, [plan.columns.get(field)![index]!]);
  return { columns, constants: new Map(plan.constants).set(per, name) };
}

function checkNamed(column: string, { checks }: Layout): string | undefined {
  return checks.find((check) => plainName(check) === plainName(column));
}

function allChecks(columns: readonly string[], layout: Layout): boolean {
  return columns.length > 0 && columns.every((column) => checkNamed(column, layout) !== undefined);
}

function widthOf(plan: Plan, field: Field): number {
  return plan.columns.get(field)?.length ?? 0;
}

export function has(plan: Plan, field: Field): boolean {
  return plan.columns.has(field) || plan.constants.has(field);
}
