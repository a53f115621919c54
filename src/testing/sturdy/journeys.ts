import fc from "fast-check";
import { commands } from "../../cli/commands.js";
import { flagOf } from "../../model/options/resolve.js";
import { jsonLines } from "../gate.js";
import { type Attempt, attempt, type Files } from "./attempt.js";
import { flagsOf, type Row, rowsOf, type Shape } from "./suites.js";

const POLICY = "thresholds a.jsonl --provisional";

/** Commands in the order that a user runs them. Each finds the files that those before it wrote. */
export const JOURNEYS = {
  report: ["report a.jsonl b.jsonl --json OUT"],
  "report by a column": ["report a.jsonl --by area OUT"],
  thresholds: ["thresholds a.jsonl --json OUT"],
  gate: [POLICY, "gate a.jsonl --json --junit j.xml OUT", "review --export s.csv --rater r"],
  sample: ["sample a.jsonl --json --out s.csv --size 5 --show state"],
  compare: ["compare a.jsonl b.jsonl --json OUT"],
  drift: [POLICY, "drift a.jsonl b.jsonl --policy calibrant-policy.json --json OUT"],
  "drift over time": ["drift a.jsonl --window week --json OUT"],
  recalibrate: [
    "recalibrate a.jsonl --save m.json --json OUT",
    "recalibrate a.jsonl --apply m.json",
  ],
  rules: ["rules a.jsonl --json OUT"],
  convert: ["convert a.jsonl b.jsonl --json --out c.csv"],
  sql: ["sql evals.answers --json"],
  init: ["init a.jsonl", "report a.jsonl --json"],
};

export type Journey = keyof typeof JOURNEYS;

export interface Variation {
  /** Where a result is written. */
  out: string;
  /** Added to every command that has such a flag. */
  flags: string[];
  arrange?(rows: Row[]): Row[];
}

export const outs = fc.constantFrom("o.html", "o.md", "o.csv");

export async function travel(journey: Journey, shape: Shape, variation: Variation) {
  const file = (version: number) =>
    jsonLines((variation.arrange ?? Array.from)(rowsOf(shape, version)));
  let files: Files = { "a.jsonl": file(1), "b.jsonl": file(2) };
  const steps: Attempt[] = [];
  for (const step of JOURNEYS[journey]) {
    const args = step.replace("OUT", `--out ${variation.out}`).split(" ");
    const known = (await optionsOf(args[0]!)).map(([name]) => flagOf(name));
    const flags = variation.flags.filter((flag) => known.includes(flag.split("=")[0]!));
    const reading = known.includes("--pass") ? flagsOf(shape) : [];
    steps.push(await attempt([...args, ...reading, ...flags], files));
    files = { ...files, ...steps.at(-1)!.written };
  }
  return steps;
}

const EXTREMES = [0, 5e-324, 1e-9, 0.5, 1 - 1e-16, 1, 2, 1000, 1e6, 2 ** 32 - 1, 1e308];
const CHOICES = /^(?:one of )(.*)/;
const UNVARIED = ["port", "dateOrder", "apiScores", "columnPer"];

/** Up to three of a journey's settings, each at the edge of what it takes. */
export async function extremeFlags(steps: string[]): Promise<fc.Arbitrary<string[]>> {
  const tables = await Promise.all(steps.map((step) => optionsOf(step.split(" ")[0]!)));
  const flags = tables.flat().flatMap(([name, option]) => {
    const numeric = option.parse("x") === undefined && option.placeholder !== null;
    const values = CHOICES.exec(option.expected)?.[1]!.split(", ") ?? EXTREMES.map(String);
    const taken = values.filter((value) => numeric && option.parse(value) !== undefined);
    return UNVARIED.includes(name) ? [] : taken.map((value) => `${flagOf(name)}=${value}`);
  });
  return fc.array(fc.constantFrom("--skip-invalid", ...flags), { maxLength: 3 });
}

async function optionsOf(name: string) {
  return Object.entries((await commands.get(name)!()).command.options);
}

const WORDS = [
  ["", " ", "-1", "0", "1e999", "__proto__", "toString", "2023-11-20"],
  ["area", "item", "label", "c0", "v0", "g0", "yes", "a.jsonl"],
  ["a,a", ",", ".", "a.0[", "$", "(", "\\", '"', "\n", "é"],
].flat();
const FIELDS = [
  "item",
  "check",
  "grader",
  "probability",
  "probabilities",
  "label",
  "count",
  "time",
  "run",
  "area",
  "g0:label",
  "__proto__",
];

/** One of a journey's settings that take text, with text that was not expected. */
export async function oddFlags(steps: string[]): Promise<fc.Arbitrary<string[]>> {
  const tables = await Promise.all(steps.map((step) => optionsOf(step.split(" ")[0]!)));
  const word = fc.constantFrom(...WORDS);
  const pair = fc.tuple(fc.constantFrom(...FIELDS), word).map((parts) => parts.join("="));
  const flags = tables.flat().flatMap(([name, { placeholder }]) => {
    if (placeholder === null || placeholder.startsWith("FILE") || name === "port") return [];
    const isPair = placeholder.includes("=");
    const arbitrary = (isPair ? pair : word).map((value) => [`${flagOf(name)}=${value}`]);
    return { arbitrary, weight: isPair ? 4 : 1 };
  });
  return fc.noBias(fc.oneof(...flags));
}
