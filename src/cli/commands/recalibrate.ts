import { readRecalibrated } from "../../analysis/recalibrate/apply.js";
import { recalibrate } from "../../analysis/recalibrate/recalibrate.js";
import { InputError } from "../../model/errors.js";
import { pageOptions } from "../../model/options/common.js";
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
import { recalibrationView } from "../../render/recalibrate/view.js";
import { type Command, EXIT } from "../command.js";
import { printNotice } from "../messages.js";
import { extensionOf, guardOutputs, saveFile } from "../output-file.js";
import { type OutputOptions, present, toJson } from "../output.js";
import { presentRows } from "../table-output.js";

type Options = RecalibrateOptions & ApplyOptions & Given<typeof mapFileOptions> & OutputOptions;

const PAGE = "calibrant-recalibrate.html";

export const command: Command<Options> = {
  summary: "Fit, judge and apply a map that repairs a grader's probabilities",
  details:
    "First fit maps to labelled answers, and keep them with --save. Then rewrite any answers of that grader with --apply.",
  operands: "FILE...",
  options: { ...recalibrateOptions, ...mapFileOptions, ...applyOptions, ...pageOptions(PAGE) },
  example:
    "calibrant recalibrate datasets/release-gate.csv --config datasets/calibrant.yaml --save maps.json",
  async run(files, options) {
    const { apply, save } = resolveOptions(mapFileOptions, options);
    if (apply !== undefined && save !== undefined) {
      throw new InputError("--apply fits no map, so there is none to --save.", "Give one of them.");
    }
    if (apply === undefined) await fit(files, save, options);
    else await presentRows(files, options, () => readRecalibrated(files, apply, options));
    return EXIT.fine;
  },
};

async function fit(files: string[], save: string | undefined, options: Options): Promise<void> {
  if (save !== undefined) extensionOf("--save", save, [".json"]);
  guardOutputs([save], files, options);
  const { format, maps } = await present(files, options, () => recalibrate(files, options), {
    ...recalibrationView,
    document: (result) => recalibrationDocument(result, save),

    defaultFile: PAGE,
  });
  if (save === undefined) return;
  if (maps.length === 0) return printNotice(`There is no map to save, so ${save} was not written.`);
  saveFile(save, toJson({ format, maps }));
}
