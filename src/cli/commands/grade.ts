import { existsSync } from "node:fs";
import { gradeDocument } from "../../graders/document.js";
import { type GradeOptions, grade } from "../../graders/grade.js";
import { InputError } from "../../model/errors.js";
import { writeWhole } from "../../model/files.js";
import { jsonOption } from "../../model/options/common.js";
import { gradeOptions, itemOptions } from "../../model/options/grade.js";
import { text, withDefault } from "../../model/options/option.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { recordsToCsv } from "../../render/csv.js";
import { type Command, EXIT } from "../command.js";
import { extensionOf, guardOutputs } from "../output-file.js";
import { printAnnotations, printOutcome, toJson } from "../output.js";

const writing = {
  out: withDefault(
    text("FILE", "the answers, as .jsonl, .csv or .json; run again to resume"),
    "calibrant-answers.jsonl",
  ),
  ...jsonOption,
};

const SIGNAL_STATUS = { SIGINT: 130, SIGTERM: 143 };

export const command: Command<GradeOptions> = {
  summary: "Run items through a grader, and write its answers as standard rows",
  details:
    "FILE has an item and its state on each row. The grader and the checks' questions come from the config file, which `calibrant init` starts. Try --dry-run first: it counts the requests and sends none.",
  operands: "FILE...",
  options: { ...gradeOptions, ...itemOptions, ...writing },
  example: "calibrant grade datasets/release-gate-new.csv --config datasets/grading.yaml --dry-run",
  async run(files, options) {
    const { out, json } = resolveOptions(writing, options);
    const form = extensionOf("--out", out, [".jsonl", ".ndjson", ".csv", ".json"]);
    // Only JSON Lines can be added to safely, so other forms keep such a file beside them.
    const journal = form === ".csv" || form === ".json" ? `${out}.jsonl` : out;
    guardOutputs([out, journal], files, options);
    if (existsSync(out) && !existsSync(journal)) {
      const remedy = "Name another file with --out.";
      throw new InputError(`This file exists, with no ${journal} to resume from.`, remedy, out);
    }
    const result = await untilSignalled((signal) =>
      grade(files, { ...options, out: journal, signal }),
    );
    if (out !== journal && result.status !== "dry-run")
      writeWhole(out, (form === ".csv" ? recordsToCsv : toJson)(result.rows));
    printAnnotations(result);
    await printOutcome(result, json, () => gradeDocument(result, out));
    const finished = result.status === "complete" && result.answered + result.reused > 0;
    return finished || result.status === "dry-run" ? EXIT.fine : EXIT.personNeeded;
  },
};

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
