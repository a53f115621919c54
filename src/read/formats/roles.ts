import { exportOptions } from "../../model/options/exports.js";
import { readOptions } from "../../model/options/read.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type ExportRow, type Format, type FormatContext, Skipped } from "./format.js";

const ANSWER_FIELDS = ["answer", "probability", "probabilities", "predicted", "rating"];

export const GRADERS_ANSWER = new Skipped("a grader's answer in a file of labels");
const NO_LABEL = new Skipped("no label from a person");
const OTHER_LABEL = new Skipped("the export's own label, replaced by the mapped one");

/** The fields for which the user names a column of the export. */
export function mappedFields({ role, options }: FormatContext): Set<string> {
  const { map, labelMap } = resolveOptions(readOptions, options);
  // A key may be limited to one grader, as in `jev:probability`.
  return new Set((role === "labels" ? labelMap : map).map(({ key }) => key.split(":").at(-1)!));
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
  const answerMapped = ANSWER_FIELDS.some((field) => mapped.has(field));
  const { labelsFor } = resolveOptions(exportOptions, context.options);
  const checkOf = new Map<unknown, string>(labelsFor.map(({ key, value }) => [value, key]));

  return (row) => {
    if (row instanceof Skipped) return row;
    if (row.label !== undefined && !isAnswer(row)) {
      if (mapped.has("label") && context.role === "answers") return OTHER_LABEL;
      return { ...row, check: checkOf.get(row.check) ?? row.check };
    }
    if (context.role === "labels") {
      return row.label === undefined && !mapped.has("label") ? NO_LABEL : asLabel(row);
    }
    return answerMapped ? withoutAnswer(row, mapped) : row;
  };
}

function isAnswer(row: ExportRow): boolean {
  return row.error !== undefined || ANSWER_FIELDS.some((field) => field in row);
}

function asLabel(row: ExportRow): ExportRow {
  const { grader: _grader, version: _version, error: _error, ...rest } = withoutAnswer(row);
  return rest;
}

/** A mapped answer replaces ours, and with it what we took to pass. A failure stays one. */
function withoutAnswer(row: ExportRow, mapped = new Set<string>()): ExportRow {
  const ours = [...ANSWER_FIELDS, "levels", "options", "pass"];
  const kept = ([field]: [string, unknown]) => !ours.includes(field) || mapped.has(field);
  return Object.fromEntries(Object.entries(row).filter(kept));
}
