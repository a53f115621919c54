import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { gate } from "../gate/gate.js";
import type { Action, View } from "../gate/review/view.js";
import { DEFAULT_FILES } from "../model/options/gate.js";
import type { Policy } from "../model/policy.js";
import { cliPath, scratch } from "./cli.js";

export function jsonLines(rows: readonly object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** Strict, so that any damage fails the test. */
export function readJsonLines(path: string): Record<string, unknown>[] {
  const lines = readFileSync(path, "utf8").split("\n").slice(0, -1);
  return lines.map((line) => JSON.parse(line) as Record<string, unknown>);
}

/**
 * Starts `calibrant review` in a folder. The caller must stop it.
 *
 * @param shellFirst Run by the shell that then becomes the server, such as a `ulimit`.
 */
export async function startReview(cwd: string, rater: string, shellFirst = "true") {
  const command = [process.execPath, cliPath, "review", "--rater", rater];
  const child = spawn("sh", ["-c", `${shellFirst} && exec "$@"`, "sh", ...command], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const closed = once(child, "close");
  const [url] = (await Promise.race([
    once(createInterface(child.stdout), "line"),
    closed,
  ])) as unknown[];
  if (typeof url !== "string") throw new Error("The review page was not served.");
  return {
    url,
    async act(action: Action): Promise<View> {
      const response = await fetch(url, { method: "POST", body: JSON.stringify(action) });
      if (!response.ok) throw new Error(await response.text());
      return (await response.json()) as View;
    },
    async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<unknown> {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}

/** A folder whose queue holds `size` items, named from `i0`, that all score in the band. */
export async function folderWithQueue(
  size: number,
  state = (index: number) => `text ${index}`,
): Promise<string> {
  const rows = Array.from({ length: size }, (_, index) => ({
    item: `i${index}`,
    probability: 0.4321,
    state: state(index),
  }));
  const policy: Policy = { format: 1, checks: { default: { failBelow: 0.2, passAt: 0.9 } } };
  const cwd = scratch({
    "in.jsonl": jsonLines(rows),
    [DEFAULT_FILES.policy]: JSON.stringify(policy),
  });
  await gate(rows, { policy, queue: join(cwd, DEFAULT_FILES.queue) });
  return cwd;
}
