import { convertedOf, type ConvertOptions, readForConversion } from "../../analysis/convert.js";
import { standardTable } from "../../analysis/standard-table.js";
import { outputOptions } from "../../model/options/common.js";
import { readOptions } from "../../model/options/read.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type Command, EXIT } from "../command.js";
import { printResult } from "../messages.js";
import { filesNamedIn, type OutputOptions, printAnnotations, toJson } from "../output.js";
import { tableWriter } from "../table-output.js";

const output = {
  out: { ...outputOptions.out, help: "where to write; .csv, .jsonl or .json picks the form" },
  json: outputOptions.json,
};

export const command: Command<ConvertOptions & OutputOptions> = {
  summary: "Write any input as the standard table, to see exactly what was read",
  operands: "FILE...",
  options: { ...readOptions, ...output },
  example: "calibrant convert datasets/release-gate.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    const { out, json } = resolveOptions(output, options);
    const write = tableWriter(out, [...files, ...filesNamedIn(options)]);
    const dataset = await readForConversion(files, options);
    printAnnotations(dataset);
    if (out !== undefined || !json) await write(standardTable(dataset));
    if (json) printResult(toJson(convertedOf(dataset)));
    return EXIT.fine;
  },
};
