import { compare } from "../../analysis/compare/compare.js";
import { outputOptions } from "../../model/options/common.js";
import { type CompareOptions, compareOptions } from "../../model/options/compare.js";
import { compareDocument } from "../../render/compare/document.js";
import { compareTable } from "../../render/compare/table.js";
import { type Command, EXIT } from "../command.js";
import { type OutputOptions, present } from "../output.js";

const STATUS = { switch: EXIT.fine, keep: EXIT.failed, inconclusive: EXIT.personNeeded };

export const command: Command<CompareOptions & OutputOptions> = {
  summary: "Say, check by check, whether you can switch from an old grader to a new one",
  operands: "FILE... (the old grader's, then each candidate's)",
  options: { ...compareOptions, ...outputOptions },
  example:
    "calibrant compare datasets/release-gate-old-judge.csv datasets/release-gate.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    const { verdict } = await present(files, options, () => compare(files, options), {
      document: compareDocument,
      table: compareTable,
      defaultFile: "calibrant-compare.html",
    });
    return STATUS[verdict];
  },
};
