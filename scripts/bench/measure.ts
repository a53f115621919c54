import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { benchFolder } from "./inputs.js";

export interface Measurement {
  seconds: number;
  /** Peak resident memory; 0 for a program that is not Node. */
  megabytes: number;
}

// On Linux, `maxRSS` starts from that of the parent process.
const REPORT_MEMORY = `process.on("exit", () => {
  const fs = require("node:fs");
  const status = process.platform === "linux" ? fs.readFileSync("/proc/self/status", "utf8") : "";
  fs.writeSync(3, /VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? String(process.resourceUsage().maxRSS));
});`;
const BAD_INPUT = 2;
/** Repeats stop after this long, so that short runs get many and long ones few. */
const ENOUGH_SECONDS = 4;
const MOST_RUNS = 9;

/** Times a whole process: the fastest of several runs, which a busy machine disturbs least. */
export function measure(program: string, args: readonly string[]): Measurement {
  const runs: Measurement[] = [];
  const spent = () => runs.reduce((sum, { seconds }) => sum + seconds, 0);
  while (runs.length < MOST_RUNS && spent() < ENOUGH_SECONDS) runs.push(runOnce(program, args));
  return runs.reduce((best, run) => (run.seconds < best.seconds ? run : best));
}

export function measureNode(args: readonly string[]): Measurement {
  const preload = join(benchFolder, "report-memory.cjs");
  writeFileSync(preload, REPORT_MEMORY);
  return measure(process.execPath, ["--require", preload, ...args]);
}

function runOnce(program: string, args: readonly string[]): Measurement {
  // Left set, these would hold numpy to a slow kernel.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  const start = performance.now();
  const { status, output, error } = spawnSync(program, args, {
    cwd: benchFolder,
    env,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  const seconds = (performance.now() - start) / 1000;
  const crashed =
    status === null || status === BAD_INPUT || /^\s+at |^Traceback/m.test(output?.[2] ?? "");
  if (crashed) throw new Error(`${program} ${args.join(" ")}\n${error?.message ?? output[2]}`);
  return { seconds, megabytes: Number(output[3]) / 1024 };
}
