import { type ConvertOptions, readForConversion } from "../../analysis/convert.js";
import { outputOptionsSaying } from "../../model/options/common.js";
import { readOptions } from "../../model/options/read.js";
import { type Command, EXIT } from "../command.js";
import type { OutputOptions } from "../output.js";
import { presentRows } from "../table-output.js";

const { out, json } = outputOptionsSaying(
  "where to write; .csv, .jsonl or .json picks the form (default: CSV on stdout)",
);

export const command: Command<ConvertOptions & OutputOptions> = {
  summary: "Write any input as the standard table, to see exactly what was read",
  details: "Every other command reads the table that it writes with no flags.",
  operands: "FILE...",
  options: { ...readOptions, out, json },
  example: "calibrant convert datasets/release-gate.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    await presentRows(files, options, () => readForConversion(files, options));
    return EXIT.fine;
  },
};
