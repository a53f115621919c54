import { extname } from "node:path";
import { draftPolicy } from "../../analysis/thresholds/thresholds.js";
import { InputError } from "../../model/errors.js";
import { statOf, writeWhole } from "../../model/files.js";
import { outputOptionsSaying } from "../../model/options/common.js";
import { DEFAULT_FILES } from "../../model/options/gate.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type ThresholdsOptions, thresholdsOptions } from "../../model/options/thresholds.js";
import type { Policy } from "../../model/policy.js";
import { loadPolicy } from "../../read/policy.js";
import { whatMoved } from "../../render/thresholds/changes.js";
import { thresholdsView } from "../../render/thresholds/view.js";
import { type Command, EXIT } from "../command.js";
import { printNotice } from "../messages.js";
import { guardOutputs } from "../output-file.js";
import { type OutputOptions, present, printAnnotations, printOutcome, toJson } from "../output.js";

type Options = ThresholdsOptions & OutputOptions;

const flags = {
  ...thresholdsOptions,
  ...outputOptionsSaying(
    "a .json file for the policy, or an .html, .md or .csv file that describes it",
  ),
};

export const command: Command<Options> = {
  summary: "Write the policy: each check's lines, pinned to its grader",
  details:
    "Give it the labelled answers that you gave to `calibrant report`. Commit the policy; `calibrant gate` enforces it.",
  operands: "FILE...",
  options: flags,
  example: "calibrant thresholds datasets/release-gate.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    const { out } = resolveOptions(flags, options);
    const isPolicy = out === undefined || extname(out).toLowerCase() === ".json";
    await (isPolicy ? writePolicy : describePolicy)(files, options);
    return EXIT.fine;
  },
};

async function writePolicy(files: string[], options: Options): Promise<void> {
  const { out, json, policy: named } = resolveOptions(flags, options);
  const file = out ?? (json ? undefined : (named ?? DEFAULT_FILES.policy));
  guardOutputs([file], files, { ...options, policy: undefined });
  const policy = earlierPolicy(file) ?? earlierPolicy(named);
  const draft = await draftPolicy(files, { ...options, policy });
  printAnnotations(draft);
  if (file !== undefined) writeWhole(file, toJson(draft.policy));
  await printOutcome(draft.policy, json, () => thresholdsView.document(draft));
  if (json) printNotice(...whatMoved(draft));
  if (file !== undefined) printNotice(`Wrote ${file}`);
}

/** For a pull request. The policy file stays as it is. */
async function describePolicy(files: string[], options: Options): Promise<void> {
  const policy = earlierPolicy(resolveOptions(flags, options).policy ?? DEFAULT_FILES.policy);
  const work = async () => {
    const draft = await draftPolicy(files, { ...options, policy });
    return { ...draft, toJSON: () => draft.policy };
  };
  await present(files, options, work, thresholdsView);
  printNotice("That describes the policy. To write the policy itself, end --out in .json.");
}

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
