import { type Command as Parser, Option as Flag } from "commander";
import { bandOptions } from "../model/options/band.js";
import { outputOptions } from "../model/options/common.js";
import type { Option } from "../model/options/option.js";
import { readOptions } from "../model/options/read.js";
import { flagOf } from "../model/options/resolve.js";
import type { Command } from "./command.js";

const EXAMPLE = "Example (datasets/ is in Calibrant's repository):";

/** Ends `calibrant --help`. */
export const OVERVIEW = `
Three jobs:
  Trust a grader, or switch to it   report, then compare
  Gate a release                    thresholds, then gate, then review
  Watch new versions                grade, then drift

\`calibrant COMMAND --help\` says what each needs.

Exit status: 0 fine; 1 a gate failed, drift was found or the verdict is keep;
2 bad input or usage; 3 a person is needed.

${EXAMPLE}
  calibrant report datasets/release-gate.csv --config datasets/calibrant.yaml`;

const HEADINGS = {
  own: "Options:",
  band: "Drawing the lines:",
  output: "Output:",
  input: "Reading the input (most files need none of these):",
};
const CONFIG_HELP = "settings for any flag (default: calibrant.yaml)";

/** Gives the parser a command's flags and help. */
export function declare(parser: Parser, command: Command): Parser {
  const heading = command.example.includes("datasets/") ? EXAMPLE : "Example:";
  parser
    .summary(command.summary)
    .description(`${command.summary}.\n\n${command.details}`)
    .usage(`${command.operands} [options]`.trim())
    .argument("[operands...]")
    .addHelpText("after", `\n${heading}\n  ${command.example}`);
  const flags = Object.entries(command.options).map(([name, option]) =>
    flagFor(name, option).helpGroup(headingOf(name, command)),
  );
  flags.push(new Flag("--config <FILE>", CONFIG_HELP).helpGroup(HEADINGS.own));
  // Help shows its groups in the order that they were first added.
  for (const heading of Object.values(HEADINGS)) {
    for (const flag of flags) if (flag.helpGroupHeading === heading) parser.addOption(flag);
  }
  return parser;
}

function headingOf(name: string, { options }: Command): string {
  if (name in bandOptions && "maxFalsePass" in options) return HEADINGS.band;
  if (name in outputOptions) return HEADINGS.output;
  return name in readOptions ? HEADINGS.input : HEADINGS.own;
}

function flagFor(name: string, option: Option<unknown, unknown>): Flag {
  const value = option.placeholder === null ? "" : ` <${option.placeholder}>`;
  // Shown but not set, since a default must not outrank the config file.
  const shown = typeof option.default === "number" || typeof option.default === "string";
  const help = shown ? `${option.help} (default: ${String(option.default)})` : option.help;
  const flag = new Flag(flagOf(name) + value, help);
  if (!option.repeats) return flag;
  return flag.argParser((given, earlier?: string[]) => [...(earlier ?? []), given]);
}
