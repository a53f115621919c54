import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const testFolder = process.env.CALIBRANT_TEST_FOLDER ?? "";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

/** The built command, for tests that spawn it themselves. */
export const cliPath = join(testFolder, "dist", "cli.cjs");

/** A new folder holding these files. It is removed when the run ends. */
export function scratch(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(testFolder, "scratch-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the built command as a user would, by default in an empty folder. */
export async function calibrant(
  args: string[],
  given: { cwd?: string; input?: string | Uint8Array; env?: Record<string, string> } = {},
): Promise<Run> {
  const child = spawn(process.execPath, [cliPath, ...args], {
    cwd: given.cwd ?? scratch(),
    env: { ...process.env, ...given.env },
  });
  child.stdin.on("error", () => {}).end(given.input);
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status: child.exitCode, stdout, stderr };
}

/** Runs a command with `--json`, and returns its result. Bad input fails the test. */
export async function calibrantJson(args: string[], cwd?: string): Promise<never> {
  const { status, stdout, stderr } = await calibrant([...args, "--json"], cwd ? { cwd } : {});
  if (status === 2) throw new Error(stderr);
  return JSON.parse(stdout) as never;
}
