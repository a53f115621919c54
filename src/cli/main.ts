import { InputError } from "../model/errors.js";
import { EXIT } from "./command.js";
import { printNotice } from "./messages.js";
import { runProgram } from "./program.js";

function fail(error: unknown): void {
  // Never Node's own status of 1, which would read as "the gate failed".
  process.exitCode = EXIT.badInput;
  if (error instanceof InputError) {
    printNotice(`Error: ${error.message}`);
  } else if (process.env.CALIBRANT_DEBUG) {
    console.error(error);
  } else {
    printNotice(`Error: ${error instanceof Error ? error.message : String(error)}`);
    printNotice("That was unexpected. Set CALIBRANT_DEBUG=1 to see where, and please report it.");
  }
}

// A reader that has seen enough, such as `head`, changes nothing about the result.
process.stderr.on("error", () => {});
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  fail(new InputError(`Cannot write the result: ${error.message}.`, "Send it somewhere else."));
});

runProgram(process.argv.slice(2)).then((status) => (process.exitCode ??= status), fail);
