import { drift } from "../../analysis/drift/drift.js";
import { pageOptions } from "../../model/options/common.js";
import { type DriftOptions, driftOptions, driftPolicyOption } from "../../model/options/drift.js";
import { driftView } from "../../render/drift/view.js";
import { type Command, EXIT } from "../command.js";
import { type OutputOptions, present } from "../output.js";

const PAGE = "calibrant-drift.html";

export const command: Command<DriftOptions & OutputOptions> = {
  summary: "Find changes across versions or time, and check that the policy still holds",
  details:
    "Give one file for each version, the oldest first; or one file with a version column; or one with a time column, and --window. It exits with 1 if it finds drift.",
  operands: "FILE...",
  options: { ...driftPolicyOption, ...driftOptions, ...pageOptions(PAGE) },
  example:
    "calibrant drift datasets/release-gate.csv datasets/release-gate-next.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    const { drifted } = await present(files, options, () => drift(files, options), {
      ...driftView,
      defaultFile: PAGE,
    });
    return drifted ? EXIT.failed : EXIT.fine;
  },
};
