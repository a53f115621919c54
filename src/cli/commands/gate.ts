import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { runGate } from "../../gate/gate.js";
import { enqueue } from "../../gate/queue.js";
import { InputError } from "../../model/errors.js";
import { protectInputs, writeWhole } from "../../model/files.js";
import type { GateResult } from "../../model/gate-result.js";
import { outputOptions } from "../../model/options/common.js";
import {
  DEFAULT_FILES,
  type GateOptions,
  gateOptions,
  gateOutputOptions,
} from "../../model/options/gate.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { plural } from "../../render/format.js";
import { gateDocument } from "../../render/gate/document.js";
import { gateTable } from "../../render/gate/table.js";
import { type Command, EXIT } from "../command.js";
import { printNotice } from "../messages.js";
import { filesNamedIn, type OutputOptions, present } from "../output.js";

const STATUS = { pass: EXIT.fine, fail: EXIT.failed, review: EXIT.personNeeded };
const SHADOW_FILE = "calibrant-shadow.json";

const table = { ...gateOptions, ...gateOutputOptions, ...outputOptions };

export const command: Command<GateOptions & OutputOptions> = {
  summary: "Decide new items by the policy: pass, fail or review",
  operands: "FILE...",
  options: table,
  example: "calibrant gate datasets/release-gate-new.csv --config datasets/calibrant.yaml",
  async run(files, given) {
    const settings = resolveOptions(table, given);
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
    const inputs = [...files, settings.items ?? []].flat();
    for (const file of [summary ?? [], junit].flat())
      protectInputs(file, [...inputs, ...filesNamedIn(options)]);

    let queued = 0;
    const work = async () => {
      const { result, wanted } = await runGate(files, options);
      if (!settings.dryRun) queued = enqueue(queue, wanted);
      return result;
    };
    const shown = {
      document: gateDocument,
      table: gateTable,
      ...(settings.shadow && { defaultFile: SHADOW_FILE }),
    };
    const result = await present(inputs, options, work, shown);
    for (const file of junit) {
      writeWhole(file, (await import("../../render/gate/junit.js")).toJunit(result));
      printNotice(`Wrote ${file}`);
    }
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
    appendFileSync(file, `\n${toMarkdown(gateDocument(result))}`);
  } catch (error) {
    throw new InputError(
      `Cannot write the summary (${(error as Error).message}).`,
      "Name a file that is writable.",
      file,
    );
  }
}
