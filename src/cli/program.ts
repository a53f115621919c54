import { isatty } from "node:tty";
import { CommanderError, Option as Flag, Command as Parser } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { InputError } from "../model/errors.js";
import { outputOptions } from "../model/options/common.js";
import type { Option } from "../model/options/option.js";
import { readOptions } from "../model/options/read.js";
import { flagOf } from "../model/options/resolve.js";
import { type Command, EXIT, type ExitStatus } from "./command.js";
import { commands } from "./commands.js";
import { type Settings, withConfig } from "./config.js";
import { printNotice } from "./messages.js";
import { watchProgress } from "./progress.js";

const OVERVIEW = `
Exit status: 0 fine; 1 a gate failed, drift was found or the verdict is keep;
2 bad input or usage; 3 a person is needed.

Example:
  calibrant report datasets/release-gate.csv --config datasets/calibrant.yaml`;

const HEADINGS = { own: "Options:", output: "Output:", input: "Reading the input:" };
const CONFIG_HELP = "settings for any flag (default: calibrant.yaml)";

/** Parses the arguments and runs the command that they name. */
export async function runProgram(argv: string[]): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.fine;
  const program = new Parser("calibrant")
    .description(packageJson.description)
    .version(packageJson.version)
    .addHelpText("after", OVERVIEW)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (text) => printNotice(...text.trim().split("\n")) })
    .showHelpAfterError("Add --help to see how it is used.")
    .exitOverride();

  const named = [...commands].filter(([name]) => name === argv[0]);
  for (const [name, load] of named.length > 0 ? named : commands) {
    const { command } = await load();
    declare(program.command(name), command).action(async (operands: string[], flags: Settings) => {
      status = await run(command, operands, flags);
    });
  }

  try {
    await program.parseAsync(argv, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? EXIT.fine : EXIT.badInput;
  }
  return status;
}

function declare(parser: Parser, command: Command): Parser {
  parser
    .description(command.summary)
    .usage(`${command.operands} [options]`.trim())
    .argument("[operands...]")
    .addHelpText("after", `\nExample:\n  ${command.example}`);
  const flags = Object.entries(command.options).map(([name, option]) =>
    flagFor(name, option).helpGroup(headingOf(name)),
  );
  flags.push(new Flag("--config <FILE>", CONFIG_HELP).helpGroup(HEADINGS.own));
  // Help shows its groups in the order that they were first added.
  for (const heading of Object.values(HEADINGS)) {
    for (const flag of flags) if (flag.helpGroupHeading === heading) parser.addOption(flag);
  }
  return parser;
}

function headingOf(name: string): string {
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

async function run(command: Command, given: string[], flags: Settings): Promise<ExitStatus> {
  const operands = command.operands.startsWith("FILE") ? inputFiles(given, flags) : given;
  if (command.operands === "" && operands.length > 0) {
    throw new InputError("This command takes only flags.", `For example: ${command.example}`);
  }
  const stopWatching = watchProgress();
  try {
    return await command.run(operands, (await withConfig(flags)) as never);
  } finally {
    stopWatching();
  }
}

function inputFiles(operands: string[], flags: Settings): string[] {
  if (operands.length > 0) return operands;
  // In `report --labels labels.csv answers.csv`, the flag has taken the answers as well.
  if (Array.isArray(flags.labels) && flags.labels.length > 1) {
    return flags.labels.splice(1) as string[];
  }
  if (!isatty(0)) return ["-"];
  throw new InputError("No input was named.", "Name a file, or pipe one in.");
}
