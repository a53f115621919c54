import { report } from "../../analysis/report/report.js";
import { outputOptions } from "../../model/options/common.js";
import { type ReportOptions, reportOptions } from "../../model/options/report.js";
import { reportDocument } from "../../render/report/document.js";
import { reportTable } from "../../render/report/table.js";
import { type Command, EXIT } from "../command.js";
import { type OutputOptions, present } from "../output.js";

export const command: Command<ReportOptions & OutputOptions> = {
  summary: "Show whether a grader is calibrated, and where to draw the lines",
  operands: "FILE...",
  options: { ...reportOptions, ...outputOptions },
  example: "calibrant report datasets/release-gate.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    await present(files, options, () => report(files, options), {
      document: reportDocument,
      table: reportTable,
      defaultFile: "calibrant-report.html",
    });
    return EXIT.fine;
  },
};
