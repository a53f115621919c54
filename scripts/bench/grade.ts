// How near `calibrant grade` comes to the time that a server's latency allows.
// Usage: tsx scripts/bench/grade.ts [path of the built command]
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { graderServer, jevResponse } from "../../src/testing/grader-server.js";

const ITEMS = 2000;
const CONCURRENCY = 32;
const LATENCY_MS = 100;
const MOST_OVER = 0.15;

const cli = resolve(process.argv[2] ?? "dist/cli.cjs");
const server = await graderServer((request) => sleep(LATENCY_MS, jevResponse(request)));
const cwd = mkdtempSync(join(tmpdir(), "calibrant-bench-"));
const config = {
  grader: { type: "jev", model: "jev-1.13.0", baseUrl: server.url, concurrency: CONCURRENCY },
  checks: {
    correct: { question: "The reply is correct." },
    complete: { question: "How complete is it?", levels: ["none", "part", "full"] },
    tone: { question: "Which tone has it?", options: ["warm", "flat", "rude"] },
  },
};
const items = Array.from({ length: ITEMS }, (_, item) =>
  JSON.stringify({ item, state: `Simulated reply ${item}. `.repeat(50) }),
);
writeFileSync(join(cwd, "calibrant.yaml"), JSON.stringify(config));
writeFileSync(join(cwd, "items.jsonl"), items.join("\n"));

try {
  const started = performance.now();
  await promisify(execFile)(process.execPath, [cli, "grade", "items.jsonl"], { cwd });
  const seconds = (performance.now() - started) / 1000;
  const ideal = (ITEMS * LATENCY_MS) / CONCURRENCY / 1000;
  const over = seconds / ideal - 1;
  console.log(
    `${server.received.length} requests, ${server.mostAtOnce} at once: ${seconds.toFixed(2)} s with start-up, ${(100 * over).toFixed(1)}% over the ideal ${ideal} s.`,
  );
  if (over > MOST_OVER || server.received.length !== ITEMS) process.exitCode = 1;
} finally {
  server.close();
  rmSync(cwd, { recursive: true });
}
