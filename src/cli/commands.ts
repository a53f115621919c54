import type { Command } from "./command.js";

/** Loaded one at a time, so that a command pays only for its own code. In the order of `--help`. */
export const commands = new Map<string, () => Promise<{ command: Command }>>([
  ["report", () => import("./commands/report.js")],
  ["thresholds", () => import("./commands/thresholds.js")],
  ["gate", () => import("./commands/gate.js")],
  ["review", () => import("./commands/review.js")],
  ["sample", () => import("./commands/sample.js")],
  ["compare", () => import("./commands/compare.js")],
  ["drift", () => import("./commands/drift.js")],
  ["grade", () => import("./commands/grade.js")],
  ["recalibrate", () => import("./commands/recalibrate.js")],
  ["rules", () => import("./commands/rules.js")],
  ["explain", () => import("./commands/explain.js")],
  ["init", () => import("./commands/init.js")],
  ["convert", () => import("./commands/convert.js")],
  ["sql", () => import("./commands/sql.js")],
]);
