import { lstatSync } from "node:fs";
import { init } from "../../graders/init.js";
import { InputError } from "../../model/errors.js";
import { statOf, writeWhole } from "../../model/files.js";
import { outputOptions } from "../../model/options/common.js";
import { text, withDefault } from "../../model/options/option.js";
import { type ReadOptions, readOptions } from "../../model/options/read.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type Command, EXIT } from "../command.js";
import { printNotice, printResult } from "../messages.js";
import { type OutputOptions, toJson } from "../output.js";

const writing = {
  out: withDefault(text("FILE", "where to write the config"), "calibrant.yaml"),
  json: outputOptions.json,
};

export const command: Command<ReadOptions & OutputOptions> = {
  summary: "Write a commented starter config, with the checks of a data file if given one",
  details:
    "Every command reads calibrant.yaml from the folder that it runs in. A file that exists is never replaced.",
  operands: "[FILE...]",
  options: { ...readOptions, ...writing },
  example:
    "calibrant init datasets/release-gate.csv --config datasets/calibrant.yaml --out starter.yaml",
  async run(files, options) {
    const { out, json } = resolveOptions(writing, options);
    const writes = !json || options.out !== undefined;
    if (writes && statOf(out, lstatSync)) {
      const remedy = "It is left as it is. Name another file with --out.";
      throw new InputError("This file exists already.", remedy, out);
    }
    const result = await init(files.length > 0 ? files : undefined, { ...options, out });
    if (json) printResult(toJson(result));
    if (!writes) return EXIT.fine;
    writeWhole(out, result.config);
    printNotice(`Wrote ${out}. Put in each check's question, and check what passes.`);
    return EXIT.fine;
  },
};
