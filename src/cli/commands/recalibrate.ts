import { extname } from "node:path";
import { convertedOf } from "../../analysis/convert.js";
import { readRecalibrated } from "../../analysis/recalibrate/apply.js";
import { recalibrate } from "../../analysis/recalibrate/recalibrate.js";
import { standardTable } from "../../analysis/standard-table.js";
import { InputError, quote } from "../../model/errors.js";
import { protectInputs, writeWhole } from "../../model/files.js";
import { outputOptions } from "../../model/options/common.js";
import type { Given } from "../../model/options/option.js";
import {
  type ApplyOptions,
  applyOptions,
  mapFileOptions,
  type RecalibrateOptions,
  recalibrateOptions,
} from "../../model/options/recalibrate.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { recalibrationDocument } from "../../render/recalibrate/document.js";
import { recalibrationTable } from "../../render/recalibrate/table.js";
import { type Command, EXIT } from "../command.js";
import { printNotice, printResult } from "../messages.js";
import { filesNamedIn, type OutputOptions, present, printAnnotations, toJson } from "../output.js";
import { tableWriter } from "../table-output.js";

type Options = RecalibrateOptions & ApplyOptions & Given<typeof mapFileOptions> & OutputOptions;

export const command: Command<Options> = {
  summary: "Fit, judge and apply a map that repairs a grader's probabilities",
  operands: "FILE...",
  options: { ...recalibrateOptions, ...mapFileOptions, ...applyOptions, ...outputOptions },
  example:
    "calibrant recalibrate datasets/release-gate.csv --config datasets/calibrant.yaml --save maps.json",
  async run(files, options) {
    const { apply, save } = resolveOptions(mapFileOptions, options);
    if (apply !== undefined && save !== undefined) {
      throw new InputError("--apply fits no map, so there is none to --save.", "Give one of them.");
    }
    await (apply === undefined ? fit(files, save, options) : writeRows(files, apply, options));
    return EXIT.fine;
  },
};

async function fit(files: string[], save: string | undefined, options: Options): Promise<void> {
  if (save !== undefined && extname(save).toLowerCase() !== ".json") {
    throw new InputError(`--save is ${quote(save)}.`, "End it in .json.");
  }
  if (save !== undefined) protectInputs(save, [...files, ...filesNamedIn(options)]);
  const { format, maps } = await present(files, options, () => recalibrate(files, options), {
    document: (result) => recalibrationDocument(result, save),
    table: recalibrationTable,
    defaultFile: "calibrant-recalibrate.html",
  });
  if (save === undefined) return;
  if (maps.length === 0) return printNotice(`There is no map to save, so ${save} was not written.`);
  writeWhole(save, toJson({ format, maps }));
  printNotice(`Wrote ${save}`);
}

async function writeRows(files: string[], maps: string, options: Options): Promise<void> {
  const { out, json } = resolveOptions(outputOptions, options);
  const write = tableWriter(out, [...files, ...filesNamedIn(options)]);
  const dataset = await readRecalibrated(files, maps, options);
  printAnnotations(dataset);
  if (out !== undefined || !json) await write(standardTable(dataset));
  if (json) printResult(toJson(convertedOf(dataset)));
}
