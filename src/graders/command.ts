import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { InputError } from "../model/errors.js";
import { functionGrader, type GraderRequest } from "./function.js";
import type { Grader } from "./grader.js";
import { parseBody } from "./response.js";
import type { GraderSettings } from "./settings.js";

/** A shell's statuses for a program that it cannot run, or cannot find. */
const NOT_RUN = new Set([126, 127]);
const HAS_GROUPS = process.platform !== "win32";

/**
 * A program that reads a line of JSON and writes one. It is started for each request, so it works
 * whether or not it flushes its output, and a crash or a hang costs one item.
 */
export function commandGrader({ command, model }: GraderSettings, folder: string): Grader {
  if (command.length === 0) {
    const remedy = "Write it under `grader`, as in `command: python judge.py`.";
    throw new InputError("The grader has no command.", remedy);
  }
  return functionGrader((request, signal) => run(command, folder, request, signal), model);
}

async function run(command: string[], cwd: string, request: GraderRequest, signal: AbortSignal) {
  const [program, ...args] = command;
  const child = spawn(program!, args, { cwd, shell: args.length === 0, detached: HAS_GROUPS });
  signal.addEventListener("abort", () => stop(child));
  child.stdin.on("error", () => {}).end(`${JSON.stringify(request)}\n`);
  const ended = once(child, "close").catch(() => Promise.reject(cannotStart()));
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
  if (NOT_RUN.has(child.exitCode ?? 0)) throw cannotStart();
  if (child.exitCode !== 0) {
    const how = child.signalCode ?? `status ${child.exitCode}`;
    throw new Error(`the command ended with ${how}: ${linesOf(stderr).at(-1)}`);
  }
  // Programs log to standard output too.
  return parseBody(linesOf(stdout).findLast((line) => line.startsWith("{")) ?? stdout);
}

function linesOf(output: string): string[] {
  return output.trim().split(/\r?\n/);
}

function cannotStart(): InputError {
  const remedy = "Check `command`. It is run from the folder of the config file.";
  return new InputError("The grader's command cannot be started.", remedy);
}

/** Ends the whole process group, as a shell leaves its children running. */
function stop(child: ChildProcess): void {
  try {
    if (HAS_GROUPS && child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    else child.kill();
  } catch {
    // It has ended already.
  }
}
