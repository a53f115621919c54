import { rules } from "../../analysis/rules/rules.js";
import { outputOptions } from "../../model/options/common.js";
import { type RulesOptions, rulesOptions } from "../../model/options/rules.js";
import { rulesDocument, rulesSpreadsheet } from "../../render/rules/document.js";
import { type Command, EXIT } from "../command.js";
import { type OutputOptions, present } from "../output.js";

export const command: Command<RulesOptions & OutputOptions> = {
  summary: "Compare scoring rules, in ranking ordinal answers or in a top-K search",
  operands: "FILE...",
  options: { ...rulesOptions, ...outputOptions },
  example: "calibrant rules datasets/navigation.jsonl",
  async run(files, options) {
    await present(files, options, () => rules(files, options), {
      document: rulesDocument,
      table: rulesSpreadsheet,
      defaultFile: "calibrant-rules.html",
    });
    return EXIT.fine;
  },
};
