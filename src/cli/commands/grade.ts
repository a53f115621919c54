import { existsSync } from "node:fs";
import { extname } from "node:path";
import { gradeDocument } from "../../graders/document.js";
import { type GradeOptions, grade } from "../../graders/grade.js";
import type { GradeResult } from "../../graders/result.js";
import { InputError, quote } from "../../model/errors.js";
import { protectInputs, writeWhole } from "../../model/files.js";
import { gradeOptions, itemOptions } from "../../model/options/grade.js";
import { text, toggle, withDefault } from "../../model/options/option.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type Command, EXIT } from "../command.js";
import { printResult } from "../messages.js";
import { filesNamedIn, printAnnotations, printDocument, toJson } from "../output.js";

const writing = {
  out: withDefault(
    text("FILE", "the answers, as .jsonl, .csv or .json; run again to resume"),
    "calibrant-answers.jsonl",
  ),
  json: toggle("print the result as JSON"),
};

const SIGNAL_STATUS = { SIGINT: 130, SIGTERM: 143 };

export const command: Command<GradeOptions> = {
  summary: "Run items through a grader, and write its answers as standard rows",
  operands: "FILE...",
  options: { ...gradeOptions, ...itemOptions, ...writing },
  example: "calibrant grade datasets/release-gate-new.csv --config datasets/grading.yaml --dry-run",
  async run(files, options) {
    const { out, json } = resolveOptions(writing, options);
    const journal = journalFor(out);
    for (const file of [out, journal]) protectInputs(file, [...files, ...filesNamedIn(options)]);
    if (existsSync(out) && !existsSync(journal)) {
      const remedy = "Name another file with --out.";
      throw new InputError(`This file exists, with no ${journal} to resume from.`, remedy, out);
    }
    const result = await untilSignalled((signal) =>
      grade(files, { ...options, out: journal, signal }),
    );
    if (out !== journal && result.status !== "dry-run") writeWhole(out, await table(result, out));
    printAnnotations(result);
    if (json) printResult(toJson(result));
    else await printDocument(gradeDocument(result, out));
    const finished = result.status === "complete" && result.answered + result.reused > 0;
    return finished || result.status === "dry-run" ? EXIT.fine : EXIT.personNeeded;
  },
};

/** Only JSON Lines can be added to safely, so other forms keep such a file beside them. */
function journalFor(out: string): string {
  if (/\.(jsonl|ndjson)$/i.test(out)) return out;
  if (/\.(csv|json)$/i.test(out)) return `${out}.jsonl`;
  throw new InputError(`--out is ${quote(out)}.`, "End it in .jsonl, .csv or .json.");
}

async function table({ rows }: GradeResult, out: string): Promise<string> {
  if (extname(out).toLowerCase() === ".json") return toJson(rows);
  const { toCsv } = await import("../../render/csv.js");
  const fields = [...new Set(rows.flatMap((row) => Object.keys(row) as (keyof typeof row)[]))];
  const columns = fields.filter((field) => rows.some((row) => row[field] !== undefined));
  return toCsv(
    columns,
    rows.map((row) => columns.map((column) => row[column])),
  );
}

/** The first Ctrl-C lets the run put its file in order. A second ends it outright. */
async function untilSignalled<Result>(work: (signal: AbortSignal) => Promise<Result>) {
  const controller = new AbortController();
  const stop = (signal: keyof typeof SIGNAL_STATUS) => {
    process.exitCode = SIGNAL_STATUS[signal];
    controller.abort();
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  try {
    return await work(controller.signal);
  } finally {
    process.off("SIGINT", stop).off("SIGTERM", stop);
  }
}
