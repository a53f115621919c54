import { isatty } from "node:tty";
import { CommanderError, Command as Parser } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { InputError } from "../model/errors.js";
import { sentence } from "../render/format.js";
import { type Command, EXIT, type ExitStatus } from "./command.js";
import { commands } from "./commands.js";
import { type Settings, withConfig } from "./config.js";
import { declare, OVERVIEW } from "./help.js";
import { printNotice } from "./messages.js";
import { watchProgress } from "./progress.js";

/** Parses the arguments and runs the command that they name. */
export async function runProgram(argv: string[]): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.fine;
  const program = new Parser("calibrant")
    .description(packageJson.description)
    .version(packageJson.version, "-V, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .helpCommand("help [command]", "Print a command's help")
    .addHelpText("after", OVERVIEW)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (text) => printNotice(usageError(text)) })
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

/** The parser's complaint, in the form of every other error. */
function usageError(text: string): string {
  const [problem, hint] = text
    .trim()
    .replace(/^error: /, "")
    .split(/\n\((Did you mean .*)\)$/);
  const remedy = hint ?? "Add --help to see how it is used.";
  return `Error: ${sentence(problem!)} ${remedy}`;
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
