// Runs the commands that must start fast, then saves what V8 compiled for them.
// Usage: node warm-up.cjs BUILT_FOLDER DATASETS_FOLDER, in a scratch folder.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { EXIT } from "../../src/cli/command.js";
import { cacheFile, loadProgram } from "./program.js";

const [node, self, folder, datasets] = process.argv as [string, string, string, string];
const COMMANDS = [
  ["report", "release-gate.csv", "--out", "report.md"],
  ["report", "release-gate-new.csv", "--json"],
  ["thresholds", "release-gate.csv"],
  ["gate", "release-gate-new.csv"],
] as const;

async function warmUp(): Promise<void> {
  const { script, run } = loadProgram(folder);
  for (const [command, file, ...flags] of COMMANDS) {
    const config = ["--config", join(datasets, "calibrant.yaml")];
    process.argv = [node, self, command, join(datasets, file), ...config, ...flags];
    run();
    await once(process, "beforeExit");
    if (process.exitCode === EXIT.badInput) return;
    process.exitCode = undefined;
  }
  writeFileSync(cacheFile(folder), script.createCachedData());
}

void warmUp();
