import { rules } from "../../analysis/rules/rules.js";
import { pageOptions } from "../../model/options/common.js";
import { type RulesOptions, rulesOptions } from "../../model/options/rules.js";
import { rulesView } from "../../render/rules/view.js";
import { type Command, EXIT } from "../command.js";
import { type OutputOptions, present } from "../output.js";

const PAGE = "calibrant-rules.html";

export const command: Command<RulesOptions & OutputOptions> = {
  summary: "Compare scoring rules, in ranking ordinal answers or in a top-K search",
  details:
    "FILE holds labelled probabilities over ordered levels, or a graph of candidates with task, item, parent, probabilities and success.",
  operands: "FILE...",
  options: { ...rulesOptions, ...pageOptions(PAGE) },
  example: "calibrant rules datasets/navigation.jsonl",
  async run(files, options) {
    await present(files, options, () => rules(files, options), {
      ...rulesView,
      defaultFile: PAGE,
    });
    return EXIT.fine;
  },
};
