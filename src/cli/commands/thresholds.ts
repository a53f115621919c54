import { extname } from "node:path";
import { draftPolicy } from "../../analysis/thresholds/thresholds.js";
import { InputError } from "../../model/errors.js";
import { protectInputs, statOf, writeWhole } from "../../model/files.js";
import { outputOptions } from "../../model/options/common.js";
import { DEFAULT_FILES } from "../../model/options/gate.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type ThresholdsOptions, thresholdsOptions } from "../../model/options/thresholds.js";
import type { Policy } from "../../model/policy.js";
import { loadPolicy } from "../../read/policy.js";
import { whatMoved } from "../../render/thresholds/changes.js";
import { thresholdsDocument } from "../../render/thresholds/document.js";
import { thresholdsTable } from "../../render/thresholds/table.js";
import { type Command, EXIT } from "../command.js";
import { printNotice, printResult } from "../messages.js";
import {
  filesNamedIn,
  type OutputOptions,
  present,
  printAnnotations,
  printDocument,
  toJson,
} from "../output.js";

const table = { ...thresholdsOptions, ...outputOptions };

export const command: Command<ThresholdsOptions & OutputOptions> = {
  summary: "Write the policy: each check's lines, pinned to its grader",
  operands: "FILE...",
  options: table,
  example: "calibrant thresholds datasets/release-gate.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    const { out, json, policy: named } = resolveOptions(table, options);
    if (out !== undefined && extname(out).toLowerCase() !== ".json") {
      // A description of the policy, for a pull request. The policy file stays as it is.
      const policy = earlierPolicy(named ?? DEFAULT_FILES.policy);
      const work = async () => {
        const draft = await draftPolicy(files, { ...options, policy });
        return { ...draft, toJSON: () => draft.policy };
      };
      await present(files, options, work, { document: thresholdsDocument, table: thresholdsTable });
      printNotice("That describes the policy. To write the policy itself, end --out in .json.");
      return EXIT.fine;
    }

    const file = out ?? (json ? undefined : (named ?? DEFAULT_FILES.policy));
    const inputs = [...files, ...filesNamedIn({ ...options, policy: undefined })];
    if (file !== undefined) protectInputs(file, inputs);
    const draft = await draftPolicy(files, {
      ...options,
      policy: earlierPolicy(file) ?? earlierPolicy(named),
    });
    printAnnotations(draft);
    if (file !== undefined) writeWhole(file, toJson(draft.policy));
    if (json) printResult(toJson(draft.policy));
    else await printDocument(thresholdsDocument(draft));
    if (json) printNotice(...whatMoved(draft));
    if (file !== undefined) printNotice(`Wrote ${file}`);
    return EXIT.fine;
  },
};

/** The policy in a file that is about to be replaced. Any other content is not ours to destroy. */
function earlierPolicy(path: string | undefined): Policy | undefined {
  if (path === undefined || !statOf(path)?.size) return undefined;
  try {
    return loadPolicy(path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const remedy = "It was left as it is. Correct it, delete it, or name another file with --out.";
    throw new InputError(error.problem, remedy, path);
  }
}
