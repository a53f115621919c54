import { quoteList, type Warning } from "../model/errors.js";
import type { GradedRow } from "./rows.js";

export function outdatedWarning(count: number, keptIn: string): Warning {
  return {
    code: "state-changed",
    message: `Earlier answers whose item has since changed (${count}) were moved to ${keptIn}.`,
  };
}

export const LABELS_NOT_COPIED: Warning = {
  code: "labels-not-copied",
  message:
    "The items' labels were not copied onto the answers, as some name no check or have several raters. Give them to the next command with --labels.",
};

/** What the user should know about the answers that one run gave. */
export function answerWarnings(added: GradedRow[], versions: (string | null)[]): Warning[] {
  const absent = added.filter((row) => row.option_absent).length;
  const aliases = versions.filter((version) => /[-:](latest|preview)$/.test(version ?? ""));
  const warnings = [
    versions.length > 1 && {
      code: "version-changed",
      message: `The version changed during the run: ${quoteList(versions)}. Each answer records its own. Run again to have every item answered by the current one.`,
    },
    aliases.length > 0 && {
      code: "version-is-alias",
      message: `The grader gives its version as ${quoteList(aliases)}, which may be an alias. A change behind it cannot be noticed.`,
    },
    absent > 0 && {
      code: "option-absent",
      message: `In some answers (${absent}, marked option_absent) an option was missing from the logprobs. It was given the most that it can have had.`,
    },
  ];
  return warnings.filter((warning) => warning !== false);
}
