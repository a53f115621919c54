import { explain } from "../../analysis/rules/explain.js";
import { jsonOption } from "../../model/options/common.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type ExplainOptions, explainOptions } from "../../model/options/rules.js";
import { explanationDocument } from "../../render/rules/explain.js";
import { type Command, EXIT } from "../command.js";
import { type OutputOptions, printOutcome } from "../output.js";

export const command: Command<ExplainOptions & OutputOptions> = {
  summary: "Show every summary of one distribution over levels, lowest first",
  details:
    "Give the probability of each level. `calibrant rules` finds which summary ranks your own answers best.",
  operands: "P0 P1...",
  options: { ...explainOptions, ...jsonOption },
  example: "calibrant explain 0.1 0.2 0.7",
  async run(operands, options) {
    const { json } = resolveOptions(jsonOption, options);
    await printOutcome(explain(numbersIn(operands), options), json, explanationDocument);
    return EXIT.fine;
  },
};

/** Also takes a pasted list, such as `[0.1, 0.2, 0.7]`. Within one of several, a comma is a decimal mark. */
function numbersIn(operands: string[]): string[] {
  const list = operands
    .join(" ")
    .trim()
    .replace(/^\[\s*|\s*\]$/g, "");
  return list.split(/\s/.test(list) ? /,?\s+/ : ",").filter((number) => number !== "");
}
