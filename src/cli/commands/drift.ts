import { drift } from "../../analysis/drift/drift.js";
import { outputOptions } from "../../model/options/common.js";
import { type DriftOptions, driftOptions, driftPolicyOption } from "../../model/options/drift.js";
import { driftDocument } from "../../render/drift/document.js";
import { driftTable } from "../../render/drift/table.js";
import { type Command, EXIT } from "../command.js";
import { type OutputOptions, present } from "../output.js";

export const command: Command<DriftOptions & OutputOptions> = {
  summary: "Find changes across versions or time, and check that the policy still holds",
  operands: "FILE...",
  options: { ...driftPolicyOption, ...driftOptions, ...outputOptions },
  example:
    "calibrant drift datasets/release-gate.csv datasets/release-gate-next.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    const { drifted } = await present(files, options, () => drift(files, options), {
      document: driftDocument,
      table: driftTable,
      defaultFile: "calibrant-drift.html",
    });
    return drifted ? EXIT.failed : EXIT.fine;
  },
};
