import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { runGate } from "../../gate/gate.js";
import { enqueue } from "../../gate/queue.js";
import { InputError } from "../../model/errors.js";
import { cannotWrite } from "../../model/files.js";
import type { GateResult } from "../../model/gate-result.js";
import { outputOptionsSaying } from "../../model/options/common.js";
import {
  DEFAULT_FILES,
  type GateOptions,
  gateOptions,
  gateOutputOptions,
} from "../../model/options/gate.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { plural } from "../../render/format.js";
import { gateView } from "../../render/gate/view.js";
import { type Command, EXIT } from "../command.js";
import { printNotice } from "../messages.js";
import { guardOutputs, saveFile } from "../output-file.js";
import { type OutputOptions, present } from "../output.js";

const STATUS = { pass: EXIT.fine, fail: EXIT.failed, review: EXIT.personNeeded };
const SHADOW_FILE = "calibrant-shadow.json";

const flags = {
  ...gateOptions,
  ...gateOutputOptions,
  ...outputOptionsSaying("where to write; .html, .md, .json, .csv or .xml picks the form"),
};

export const command: Command<GateOptions & OutputOptions> = {
  summary: "Decide new items by the policy: pass, fail or review",
  details:
    "FILE holds the grader's answers on new items, and needs no labels. Items that need a person are queued for `calibrant review`. It exits with 0 if all pass, 1 if any fails, and otherwise 3.",
  operands: "FILE...",
  options: flags,
  example: "calibrant gate datasets/release-gate-new.csv --config datasets/calibrant.yaml",
  async run(files, given) {
    const settings = resolveOptions(flags, given);
    const {
      policy = DEFAULT_FILES.policy,
      queue = DEFAULT_FILES.queue,
      store = DEFAULT_FILES.store,
    } = settings;
    const xmlOut = /\.xml$/i.test(settings.out ?? "");
    const options = { ...given, policy, queue, store, out: xmlOut ? undefined : settings.out };
    const junit = [settings.junit, xmlOut ? settings.out : undefined].filter(
      (file) => file !== undefined,
    );
    const { summary } = settings;
    requireDistinct([queue, store, options.out, summary, ...junit]);
    guardOutputs([summary, ...junit], files, options);

    let queued = 0;
    const work = async () => {
      const { result, wanted } = await runGate(files, options);
      if (!settings.dryRun) queued = enqueue(queue, wanted);
      return result;
    };
    const defaultFile = settings.shadow ? SHADOW_FILE : undefined;
    const result = await present(files, options, work, { ...gateView, defaultFile });
    for (const file of junit)
      saveFile(file, (await import("../../render/gate/junit.js")).toJunit(result));
    if (summary !== undefined) await addSummary(summary, result);
    if (queued > 0) printNotice(`Added ${plural(queued, "entry", "entries")} to ${queue}`);
    return settings.shadow ? EXIT.fine : STATUS[result.decision];
  },
};

/** Files that do not exist yet have no identity to protect, so they are told apart by path. */
function requireDistinct(files: (string | undefined)[]): void {
  const paths = files.flatMap((file) => (file === undefined ? [] : resolve(file)));
  const twice = paths.find((path, index) => paths.indexOf(path) < index);
  if (twice === undefined) return;
  throw new InputError("This file is named for two purposes.", "Give each its own.", twice);
}

/** Appended, because a CI job's summary is shared by all that a step writes. */
async function addSummary(file: string, result: GateResult): Promise<void> {
  const { toMarkdown } = await import("../../render/markdown.js");
  try {
    appendFileSync(file, `\n${toMarkdown(gateView.document(result))}`);
  } catch (error) {
    throw cannotWrite(file, error);
  }
}
