import { InputError } from "../../model/errors.js";
import { exportOptions } from "../../model/options/exports.js";
import { readOptions } from "../../model/options/read.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { NUMBER_FIELDS } from "../fields/names.js";
import { splitScope } from "../fields/scope.js";
import { type ExportRow, type Format, type FormatContext, Skipped } from "./format.js";

/** The fields that can state an answer. */
export const STATED_FIELDS: readonly string[] = [...NUMBER_FIELDS, "predicted"];
const OUR_ANSWER = [...STATED_FIELDS, "levels", "options", "pass"];

export const GRADERS_ANSWER = new Skipped("a grader's answer in a file of labels");
const NO_LABEL = new Skipped("no label from a person");
const OTHER_LABEL = new Skipped("the export's own label, replaced by the mapped one");

/** The export's columns that the user has named, by field. */
export function mappedFields({ role, options }: FormatContext): Map<string, string> {
  const { map, labelMap } = resolveOptions(readOptions, options);
  const pairs = role === "labels" ? labelMap : map;
  return new Map(pairs.map(({ key, value }) => [splitScope(key).name, value]));
}

export function isAnswerMapped(context: FormatContext): boolean {
  const mapped = mappedFields(context);
  return STATED_FIELDS.some((field) => mapped.has(field));
}

/** A format whose rows are those that the file was given for: its answers, or only its labels. */
export function byRole(format: Format): Format {
  return {
    ...format,
    open(context) {
      const reader = format.open(context);
      const fit = fitter(context);
      const seen = { answer: false, label: false };
      const take = (row: ExportRow | Skipped) => {
        if (!(row instanceof Skipped)) seen[isLabel(row) ? "label" : "answer"] = true;
        return fit(row);
      };
      return {
        read: (record) => Array.from(reader.read(record), take),
        end() {
          const rows = Array.from(reader.end?.() ?? [], take);
          if (context.role === "labels" || seen.answer || !seen.label) return rows;
          const problem = `This ${format.name} export holds labels, but no grader's answers.`;
          throw new InputError(problem, "Give it with --labels, beside a file of answers.");
        },
      };
    },
  };
}

function fitter(context: FormatContext): (row: ExportRow | Skipped) => ExportRow | Skipped {
  const mapped = mappedFields(context);
  const answerColumns = STATED_FIELDS.flatMap((field) => mapped.get(field)?.split(".", 1) ?? []);
  // A mapped answer replaces ours, and with it what we took to pass. A failure stays one.
  const replaced = OUR_ANSWER.filter((field) => !answerColumns.includes(field));
  const { labelsFor } = resolveOptions(exportOptions, context.options);
  const checkOf = new Map<unknown, string>(labelsFor.map(({ key, value }) => [value, key]));

  return (row) => {
    if (row instanceof Skipped) return row;
    if (isLabel(row)) {
      if (mapped.has("label") && context.role === "answers") return OTHER_LABEL;
      // Under --map probability=value, a person's value must not turn into a grader's.
      return { ...without(row, answerColumns), check: checkOf.get(row.check) ?? row.check };
    }
    if (context.role === "labels") {
      if (row.label === undefined && !mapped.has("label")) return NO_LABEL;
      return without(row, [...OUR_ANSWER, "grader", "version", "error"]);
    }
    return answerColumns.length > 0 ? without(row, replaced) : row;
  };
}

function isLabel(row: ExportRow): boolean {
  if (row.label === undefined || row.error !== undefined) return false;
  return !STATED_FIELDS.some((field) => field in row);
}

function without(row: ExportRow, fields: string[]): ExportRow {
  return Object.fromEntries(Object.entries(row).filter(([field]) => !fields.includes(field)));
}
