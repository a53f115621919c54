import { explain } from "../../analysis/rules/explain.js";
import { outputOptions } from "../../model/options/common.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type ExplainOptions, explainOptions } from "../../model/options/rules.js";
import { explanationDocument } from "../../render/rules/explain.js";
import { type Command, EXIT } from "../command.js";
import { printResult } from "../messages.js";
import { type OutputOptions, printDocument, toJson } from "../output.js";

const output = { json: { ...outputOptions.json, help: "print the result as JSON" } };

export const command: Command<ExplainOptions & OutputOptions> = {
  summary: "Show every summary of one distribution over levels, lowest first",
  operands: "P0 P1...",
  options: { ...explainOptions, ...output },
  example: "calibrant explain 0.1 0.2 0.7",
  async run(operands, options) {
    const explanation = explain(numbersIn(operands), options);
    if (resolveOptions(output, options).json) printResult(toJson(explanation));
    else await printDocument(explanationDocument(explanation));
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
