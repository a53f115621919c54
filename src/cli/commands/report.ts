import { report } from "../../analysis/report/report.js";
import { pageOptions } from "../../model/options/common.js";
import { type ReportOptions, reportOptions } from "../../model/options/report.js";
import { reportView } from "../../render/report/view.js";
import { type Command, EXIT } from "../command.js";
import { type OutputOptions, present } from "../output.js";

const PAGE = "calibrant-report.html";

export const command: Command<ReportOptions & OutputOptions> = {
  summary: "Show whether a grader is calibrated, and where to draw the lines",
  details:
    "Each row of FILE is one answer, such as item,check,probability,label. Human labels may instead be in files of their own, given with --labels. It prints a summary and writes a page, and exits with 0 whatever it finds.",
  operands: "FILE...",
  options: { ...reportOptions, ...pageOptions(PAGE) },
  example: "calibrant report datasets/release-gate.csv --config datasets/calibrant.yaml",
  async run(files, options) {
    await present(files, options, () => report(files, options), {
      ...reportView,
      defaultFile: PAGE,
    });
    return EXIT.fine;
  },
};
