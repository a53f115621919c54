// Checks the statistical promises by simulation with known truth.
// Usage: npm run validate -- [STUDY...] [--effort 0.1]
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { binomialCdf } from "../../src/stats/binomial.js";
import type { Finding, Study } from "./study.js";

const SUFFIX = ".study.ts";
// Hundreds of shares are checked in one run, so each gets a small chance of a false failure.
const CHANCE_ALLOWED = 0.001;

function withinChance({ value, atMost, atLeast, samples }: Finding): boolean {
  if (samples === undefined) return false;
  const [seen, limit] = atMost === undefined ? [1 - value, 1 - atLeast!] : [value, atMost];
  return 1 - binomialCdf(Math.round(seen * samples) - 1, samples, limit) > CHANCE_ALLOWED;
}

function judge(finding: Finding): "ok" | "chance" | "short" | "FAILED" {
  const { value, atMost = Infinity, atLeast = -Infinity } = finding;
  if (value <= atMost && value >= atLeast) return "ok";
  if (finding.aim) return "short";
  return withinChance(finding) ? "chance" : "FAILED";
}

function limitOf({ atMost, atLeast }: Finding): string {
  if (atMost !== undefined) return ` (at most ${atMost})`;
  return atLeast === undefined ? "" : ` (at least ${atLeast})`;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { effort: { type: "string", default: "1" } },
});
const available = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const counts = { ok: 0, chance: 0, short: 0, FAILED: 0 };

for (const name of positionals.length > 0 ? positionals : available) {
  console.log(`\n${name}`);
  const { study } = (await import(`./${name}${SUFFIX}`)) as { study: Study };
  for await (const finding of study(Number(values.effort))) {
    const status = judge(finding);
    counts[status]++;
    const figure = `${finding.measure} ${finding.value.toFixed(3)}${limitOf(finding)}`;
    console.log(`  ${status.padEnd(7)}${finding.setting}: ${figure}`);
  }
}
console.log(
  `\n${counts.ok} met, ${counts.chance} past the limit by no more than chance, ` +
    `${counts.short} aims missed, ${counts.FAILED} failed`,
);
process.exitCode = counts.FAILED > 0 ? 1 : 0;
