import { compare } from "../../analysis/compare/compare.js";
import { pageOptions } from "../../model/options/common.js";
import { type CompareOptions, compareOptions } from "../../model/options/compare.js";
import { compareView } from "../../render/compare/view.js";
import { type Command, EXIT } from "../command.js";
import { type OutputOptions, present } from "../output.js";

const STATUS = { switch: EXIT.fine, keep: EXIT.failed, inconclusive: EXIT.personNeeded };

const PAGE = "calibrant-compare.html";

export const command: Command<CompareOptions & OutputOptions> = {
  summary: "Say, check by check, whether you can switch from an old grader to a new one",
  details:
    "Give the old grader's file and then each candidate's, or one file and --baseline. Both must have answered the same labelled items. It exits with 1 if any verdict is keep, with 3 if any other is inconclusive, and otherwise 0.",
  operands: "FILE...",
  options: { ...compareOptions, ...pageOptions(PAGE) },
  example:
    "calibrant compare datasets/release-gate-old-judge.csv datasets/release-gate.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    const { verdict } = await present(files, options, () => compare(files, options), {
      ...compareView,
      defaultFile: PAGE,
    });
    return STATUS[verdict];
  },
};
