import type { InputName } from "./inputs.js";
import { classNames } from "./shapes.js";

/** One thing to time, through the command and through the library function of the same name. */
export interface Case {
  name: string;
  command: string;
  input: InputName;
  options?: Record<string, string | boolean>;
  /** Further inputs of the same size, by the option that names them. */
  files?: Record<string, InputName>;
  /** Writes this kind of file instead of printing JSON. Only the command does. */
  out?: string;
  /** For inputs that are far larger than their rows suggest. */
  mostRows?: number;
}

const reportOn = (name: string, input: InputName, rest: Partial<Case> = {}): Case => ({
  name: `report, ${name}`,
  command: "report",
  input,
  ...rest,
});

const levels = classNames(4);

/** Written before the run, by `thresholds` and for `grade`. */
export const POLICY = "policy.json";
export const SUITE = "suite.yaml";

export const cases: Case[] = [
  reportOn("CSV, 2 decimals", "2dp.csv"),
  reportOn("CSV, full floats", "full.csv"),
  reportOn("Parquet", "full.parquet"),
  reportOn("gzipped CSV", "2dp.csv.gz"),
  reportOn("JSON Lines", "2dp.jsonl"),
  reportOn("JSON", "2dp.json"),
  reportOn("xlsx", "2dp.xlsx", { mostRows: 100_000 }),
  reportOn("4 ordered levels", "ordinal.csv", { options: { levels } }),
  reportOn("255 options", "255-options.csv", {
    options: { options: classNames(255) },
    mostRows: 100_000,
  }),
  reportOn("top label", "top-label.csv"),
  reportOn("verdicts", "verdict.csv"),
  reportOn("ratings", "rating.csv"),
  reportOn("1,000 checks", "1000-checks.csv"),
  reportOn("50 versions", "50-versions.csv"),
  reportOn("5 repeats", "repeats.csv"),
  reportOn("3 raters", "raters.csv"),
  reportOn("band and audit labels", "audited.csv"),
  reportOn("separate labels", "unlabelled.csv", { files: { labels: "labels.csv" } }),
  reportOn("1 kB of text a row", "long-text.csv", { mostRows: 100_000 }),
  reportOn("HTML, 20 groups", "2dp.csv", { out: "html" }),
  reportOn("HTML, 200 groups", "200-checks.csv", { out: "html" }),
  { name: "thresholds", command: "thresholds", input: "2dp.csv" },
  { name: "gate", command: "gate", input: "unlabelled.csv", options: { policy: POLICY } },
  { name: "sample", command: "sample", input: "unlabelled.csv" },
  {
    name: "compare",
    command: "compare",
    input: "2-graders.csv",
    options: { baseline: "judge-a", candidate: "judge-b" },
  },
  { name: "drift, 2 versions", command: "drift", input: "2-versions.csv" },
  { name: "drift, 50 versions", command: "drift", input: "50-versions.csv" },
  { name: "drift, 60 days", command: "drift", input: "timed.csv", options: { window: "day" } },
  { name: "recalibrate", command: "recalibrate", input: "full.csv" },
  {
    name: "recalibrate, 4 levels",
    command: "recalibrate",
    input: "ordinal.csv",
    options: { levels },
  },
  { name: "rules, labelled", command: "rules", input: "ordinal.csv", options: { levels } },
  { name: "rules, graph", command: "rules", input: "graph.jsonl" },
  { name: "convert", command: "convert", input: "2dp.csv", out: "csv" },
  { name: "init", command: "init", input: "2dp.csv" },
  {
    name: "grade, dry run",
    command: "grade",
    input: "states.jsonl",
    options: { dryRun: true, config: SUITE },
  },
];
