import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { sample } from "../../analysis/sample/sample.js";
import { InputError, quote } from "../../model/errors.js";
import { statOf, writeWhole } from "../../model/files.js";
import { outputOptions } from "../../model/options/common.js";
import { type Given, text } from "../../model/options/option.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type SampleOptions, sampleOptions } from "../../model/options/sample.js";
import { toCsv } from "../../render/csv.js";
import { sampleDocument, sampleSheet } from "../../render/sample.js";
import { type Command, EXIT } from "../command.js";
import { printNotice, printResult } from "../messages.js";
import { printAnnotations, printDocument, toJson } from "../output.js";

const DEFAULT_SHEET = "calibrant-sample.csv";

const sheetOptions = {
  out: text("FILE", `the sheet to write, as .csv or .jsonl (default: ${DEFAULT_SHEET})`),
  json: outputOptions.json,
};

type Rows = Record<string, unknown>[];

const writers = new Map<string, (rows: Rows) => string>([
  [".csv", asCsv],
  [".jsonl", (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("")],
]);

export const command: Command<SampleOptions & Given<typeof sheetOptions>> = {
  summary: "Choose which items to label next",
  operands: "FILE...",
  options: { ...sampleOptions, ...sheetOptions },
  example:
    "calibrant sample datasets/release-gate-new.csv --config datasets/calibrant.yaml --size 2",
  async run(files, options) {
    const { out, json } = resolveOptions(sheetOptions, options);
    const file = out ?? DEFAULT_SHEET;
    const write = writers.get(extname(file).toLowerCase());
    if (!write) throw new InputError(`--out is ${quote(file)}.`, "End it in .csv or .jsonl.");

    const result = await sample(files, options);
    printAnnotations(result);
    const writes = result.items.length > 0 && (out !== undefined || !json);
    if (writes) writeSheet(file, write(sampleSheet(result)));
    if (json) printResult(toJson(result));
    else await printDocument(sampleDocument(result, file));
    if (writes) printNotice(`Wrote ${file}`);
    return EXIT.fine;
  },
};

function asCsv(rows: Rows): string {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const cells = (row: Rows[number]) =>
    columns.map((column) => (Object.hasOwn(row, column) ? row[column] : null));
  return toCsv(columns, rows.map(cells));
}

/** An earlier sheet may hold labels that exist nowhere else, so none is ever replaced. */
function writeSheet(file: string, content: string): void {
  if (statOf(file)?.isFile() && readFileSync(file, "utf8") !== content) {
    const remedy = "Name a new file with --out, and pass a filled sheet with --labels.";
    throw new InputError("This file exists, and may hold labels.", remedy, file);
  }
  writeWhole(file, content);
}
