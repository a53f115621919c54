import { exportOptions } from "../../model/options/exports.js";
import { readOptions } from "../../model/options/read.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { splitScope } from "../fields/scope.js";
import { type ExportRow, type Format, type FormatContext, Skipped } from "./format.js";

const ANSWER_FIELDS = ["answer", "probability", "probabilities", "predicted", "rating"];
const OUR_ANSWER = [...ANSWER_FIELDS, "levels", "options", "pass"];

export const GRADERS_ANSWER = new Skipped("a grader's answer in a file of labels");
const NO_LABEL = new Skipped("no label from a person");
const OTHER_LABEL = new Skipped("the export's own label, replaced by the mapped one");

/** The export's columns that the user has named, by field. */
export function mappedFields({ role, options }: FormatContext): Map<string, string> {
  const { map, labelMap } = resolveOptions(readOptions, options);
  const pairs = role === "labels" ? labelMap : map;
  return new Map(pairs.map(({ key, value }) => [splitScope(key).name, value]));
}

/** A format whose rows are those that the file was given for: its answers, or only its labels. */
export function byRole(format: Format): Format {
  return {
    ...format,
    open(context) {
      const reader = format.open(context);
      const fit = fitter(context);
      return {
        read: (record) => Array.from(reader.read(record), fit),
        end: () => Array.from(reader.end?.() ?? [], fit),
      };
    },
  };
}

function fitter(context: FormatContext): (row: ExportRow | Skipped) => ExportRow | Skipped {
  const mapped = mappedFields(context);
  const answerColumns = ANSWER_FIELDS.flatMap((field) => mapped.get(field)?.split(".", 1) ?? []);
  // A mapped answer replaces ours, and with it what we took to pass. A failure stays one.
  const replaced = OUR_ANSWER.filter((field) => !answerColumns.includes(field));
  const { labelsFor } = resolveOptions(exportOptions, context.options);
  const checkOf = new Map<unknown, string>(labelsFor.map(({ key, value }) => [value, key]));

  return (row) => {
    if (row instanceof Skipped) return row;
    if (row.label !== undefined && !isAnswer(row)) {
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

function isAnswer(row: ExportRow): boolean {
  return row.error !== undefined || ANSWER_FIELDS.some((field) => field in row);
}

function without(row: ExportRow, fields: string[]): ExportRow {
  return Object.fromEntries(Object.entries(row).filter(([field]) => !fields.includes(field)));
}
