import { readFileSync } from "node:fs";
import { sample } from "../../analysis/sample/sample.js";
import { InputError } from "../../model/errors.js";
import { statOf, writeWhole } from "../../model/files.js";
import { outputOptions } from "../../model/options/common.js";
import { type Given, text } from "../../model/options/option.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type SampleOptions, sampleOptions } from "../../model/options/sample.js";
import { recordsToCsv } from "../../render/csv.js";
import { sampleDocument, sampleSheet } from "../../render/sample.js";
import { type Command, EXIT } from "../command.js";
import { printNotice } from "../messages.js";
import { extensionOf } from "../output-file.js";
import { printAnnotations, printOutcome } from "../output.js";

const DEFAULT_SHEET = "calibrant-sample.csv";

const sheetOptions = {
  out: text("FILE", `the sheet to write, as .csv or .jsonl (default: ${DEFAULT_SHEET})`),
  json: outputOptions.json,
};

const WRITERS = {
  ".csv": recordsToCsv,
  ".jsonl": (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join(""),
};

export const command: Command<SampleOptions & Given<typeof sheetOptions>> = {
  summary: "Choose which items to label next",
  details:
    "It writes a sheet with an empty label column. Fill that in, and give the sheet to any command with --labels.",
  operands: "FILE...",
  options: { ...sampleOptions, ...sheetOptions },
  example:
    "calibrant sample datasets/release-gate-new.csv --config datasets/calibrant.yaml --size 2",
  async run(files, options) {
    const { out, json } = resolveOptions(sheetOptions, options);
    const file = out ?? DEFAULT_SHEET;
    const write = WRITERS[extensionOf("--out", file, [".csv", ".jsonl"])];

    const result = await sample(files, options);
    printAnnotations(result);
    const writes = result.items.length > 0 && (out !== undefined || !json);
    if (writes) writeSheet(file, write(sampleSheet(result)));
    await printOutcome(result, json, () => sampleDocument(result, file));
    if (writes) printNotice(`Wrote ${file}`);
    return EXIT.fine;
  },
};

/** An earlier sheet may hold labels that exist nowhere else, so none is ever replaced. */
function writeSheet(file: string, content: string): void {
  if (statOf(file)?.isFile() && readFileSync(file, "utf8") !== content) {
    const remedy = "Name a new file with --out, and pass a filled sheet with --labels.";
    throw new InputError("This file exists, and may hold labels.", remedy, file);
  }
  writeWhole(file, content);
}
