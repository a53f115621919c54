// Times every command as a whole process, and prints Markdown tables.
// Usage: npm run bench -- [baselines] [commands] [limits] [--only TEXT] [--rows 1000,100000] [--python PATH]
import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { flagOf } from "../../src/model/options/resolve.js";
import { count } from "../../src/render/format.js";
import { bundle, COMMAND_FILE } from "../bundle.js";
import { type Case, cases, POLICY, SUITE } from "./cases.js";
import { benchFolder, type InputName, inputFile } from "./inputs.js";
import { type Measurement, measure, measureNode } from "./measure.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "" },
    rows: { type: "string", default: "1000,100000,1000000" },
    python: { type: "string" },
  },
});
const sizes = values.rows.split(",").map(Number);
const dist = join(benchFolder, "dist");
const cli = join(dist, COMMAND_FILE);
const suite = {
  grader: { type: "jev", model: "jev-1.13.0", baseUrl: "http://127.0.0.1:1" },
  checks: { scope: { question: "The change stays in scope." } },
};

const printRow = (cells: readonly string[]) => console.log(`| ${cells.join(" | ")} |`);
const time = ({ seconds }: Measurement) => `${seconds.toFixed(2)} s`;
const timeAndMemory = (run: Measurement) => `${time(run)}, ${Math.round(run.megabytes)} MB`;

function printHeader(...cells: string[]): void {
  console.log();
  printRow(cells);
  printRow(cells.map(() => "---"));
}

/** The command's measurement and, unless the case writes a file, the library's. */
async function measureCase(timed: Case, rows: number): Promise<[Measurement, Measurement | null]> {
  const input = await inputFile(timed.input, rows);
  const options = { ...timed.options };
  for (const [option, name] of Object.entries(timed.files ?? {})) {
    options[option] = await inputFile(name, rows);
  }
  const flags = Object.entries(options).flatMap(([name, value]) =>
    typeof value === "string" ? [flagOf(name), value] : [flagOf(name)],
  );
  const output = timed.out ? ["--out", `out.${timed.out}`] : ["--json"];
  const command = measureNode([cli, timed.command, input, ...flags, ...output]);
  rmSync(join(benchFolder, "calibrant-queue.jsonl"), { force: true });
  if (timed.out) return [command, null];
  const { config, ...settings } = options;
  const library = JSON.stringify(pathToFileURL(join(dist, "index.js")));
  const given = JSON.stringify([input, { ...settings, ...(config && suite) }]);
  const script = `import(${library}).then((library) => library.${timed.command}(...${given}))`;
  return [command, measureNode(["--eval", script])];
}

async function commands(): Promise<void> {
  printHeader(
    "Command, then library",
    ...sizes.map((rows) => `${count(rows)} rows`),
    "Peak memory",
  );
  for (const timed of cases.filter(({ name }) => name.includes(values.only))) {
    const cells: string[] = [];
    let megabytes = 0;
    for (const rows of sizes.filter((size) => size <= (timed.mostRows ?? Infinity))) {
      const [command, library] = await measureCase(timed, rows);
      cells.push(library ? `${time(command)}, ${time(library)}` : time(command));
      megabytes = Math.max(command.megabytes, library?.megabytes ?? 0);
    }
    printRow([timed.name, ...sizes.map((_, at) => cells[at] ?? ""), `${Math.round(megabytes)} MB`]);
  }
}

async function baselines(): Promise<void> {
  const { python } = values;
  if (python === undefined) {
    console.log(
      "\nBaselines skipped: give --python, with pandas, polars, pyarrow and scikit-learn.",
    );
    return;
  }
  const inputs: [InputName, number][] = [
    ["full.csv", 1e3],
    ["full.parquet", 1e6],
    ["full.csv", 1e6],
    ["2dp.csv", 1e6],
  ];
  printHeader("Input", "`report --json`", "pandas", "polars");
  for (const [name, rows] of inputs) {
    const input = await inputFile(name, rows);
    const ours = measure(process.execPath, [cli, "report", input, "--json"]);
    const theirs = ["pandas_sklearn.py", "polars_numpy.py"].map((script) => {
      const run = measure(python, [
        fileURLToPath(new URL(`baseline/${script}`, import.meta.url)),
        input,
      ]);
      return `${time(run)} (${(run.seconds / ours.seconds).toFixed(1)}×)`;
    });
    printRow([`${count(rows)} rows, ${name}`, time(ours), ...theirs]);
  }
}

async function limits(): Promise<void> {
  const report = async (name: InputName, rows: number, ...flags: string[]) =>
    timeAndMemory(measureNode([cli, "report", await inputFile(name, rows), ...flags]));
  const plain = (...args: string[]) => `${measure(process.execPath, args).seconds.toFixed(3)} s`;
  const oneChange = await inputFile("unlabelled.csv", 20);
  printHeader("Case", "Measured");
  printRow(["`node -e 0`", plain("-e", "0")]);
  printRow(["gate, one change with 20 checks", plain(cli, "gate", oneChange, "--policy", POLICY)]);
  printRow(["review, to a spreadsheet", plain(cli, "review", "--export", "queue.csv")]);
  printRow(["explain", plain(cli, "explain", "0.1", "0.2", "0.7")]);
  printRow(["sql", plain(cli, "sql", "predictions")]);
  printRow([
    "report, counts of a billion items",
    await report("billion-counted.csv", 4040, "--json"),
  ]);
  for (const [name, rows] of [
    ["2dp.csv", 1e3],
    ["2dp.csv", 6e3],
    ["200-checks.csv", 6e4],
  ] as const) {
    const measured = await report(name, rows, "--out", "out.html");
    const size = (statSync(join(benchFolder, "out.html")).size / 1e6).toFixed(1);
    printRow([`HTML, ${count(rows)} rows, ${name}`, `${measured}; the page is ${size} MB`]);
  }
  printRow(["report, 10 million rows, full floats", await report("full.csv", 1e7, "--json")]);
}

const parts = { baselines, commands, limits };
mkdirSync(benchFolder, { recursive: true });
await bundle(dist);
writeFileSync(join(benchFolder, SUITE), JSON.stringify(suite));
rmSync(join(benchFolder, POLICY), { force: true });
measure(process.execPath, [cli, "thresholds", await inputFile("2dp.csv", 1e5), "--out", POLICY]);
for (const [name, part] of Object.entries(parts)) {
  if (positionals.length === 0 || positionals.includes(name)) await part();
}
