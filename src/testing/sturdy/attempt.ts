import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { mock } from "node:test";
import { runProgram } from "../../cli/program.js";
import { InputError } from "../../model/errors.js";
import { scratch } from "../cli.js";
import { faultsIn, faultsInText } from "./faults.js";

export type Files = Record<string, string | Uint8Array>;

export interface Attempt {
  status: number;
  stdout: string;
  stderr: string;
  /** The files that are new or changed. */
  written: Record<string, string>;
  /** Empty if the command gave a sound result, or refused with the cause and harmed nothing. */
  faults: string[];
}

/** One for all runs, since a library that is loaded during one command may remember where it was run. */
const folder = scratch();

/** Runs a command in a folder of these files, within this process, so that thousands can be tried. */
export async function attempt(args: string[], files: Files): Promise<Attempt> {
  const home = process.cwd();
  process.chdir(folder);
  try {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(name), { recursive: true });
      writeFileSync(name, content);
    }
    const run = await watched(args);
    const written = changedFiles(files);
    for (const [name, text] of Object.entries({ stdout: run.stdout, ...written }))
      run.faults.push(...faultsInText(text).map((fault) => `${name}: ${fault}`));
    for (const name of Object.keys(written)) {
      if (name.endsWith(".tmp")) run.faults.push(`${name} was left behind`);
      if (run.status === 2 && name in files) run.faults.push(`${name} was changed`);
    }
    return { ...run, written };
  } finally {
    process.chdir(home);
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
  }
}

async function watched(args: string[]): Promise<Omit<Attempt, "written">> {
  const run = { status: 2, stdout: "", stderr: "", faults: [] as string[] };
  const { stringify } = JSON;
  for (const stream of ["stdout", "stderr"] as const)
    mock.method(process[stream], "write", (text: string) => Boolean((run[stream] += text)));
  // JSON would show NaN as null, so a result is examined on its way there.
  JSON.stringify = (value: unknown, replacer?: never, indent?: string | number) => {
    if (indent) run.faults.push(...faultsIn(value));
    return stringify(value, replacer, indent);
  };
  try {
    run.status = await runProgram(args);
  } catch (error) {
    if (error instanceof InputError) run.stderr += error.message;
    else run.faults.push(`unexpected: ${(error as Error).stack}`);
  } finally {
    JSON.stringify = stringify;
    mock.reset();
  }
  return run;
}

function changedFiles(before: Files): Record<string, string> {
  const changed = readdirSync(".", { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => [name, readFileSync(name)] as const)
    .filter(([name, bytes]) => !(name in before && bytes.equals(Buffer.from(before[name]!))));
  return Object.fromEntries(changed.map(([name, bytes]) => [name, bytes.toString()]));
}
