import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parse } from "yaml";
import { grade as gradeItems } from "../../graders/grade.js";
import { toCsv } from "../../render/csv.js";
import { projectRoot } from "../cli.js";
import { parquet, readBack, saved, workbook, zip } from "../containers.js";
import { jsonLines } from "../gate.js";
import { attempt, type Files } from "./attempt.js";
import { EXPORTS } from "./exports.js";
import { damages, misfits } from "./mangle.js";
import { PLAIN, rowsOf } from "./suites.js";

/** A sound file, and the commands that read it. */
export interface Specimen {
  file: string;
  content: string | Uint8Array;
  /** Its values and how to write them again, if it has a structure to upset. */
  structure?: { value: unknown; write(value: never): string };
  commands: string[];
  beside?: Files;
}

const read = (path: string) => readFileSync(join(projectRoot, path), "utf8");
const linesOf = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as object);

function structured(
  file: string,
  value: unknown,
  commands: string[],
  beside: Files = {},
): Specimen {
  const write = (file.endsWith(".jsonl") ? jsonLines : JSON.stringify) as (
    value: unknown,
  ) => string;
  return { file, content: write(value), structure: { value, write }, commands, beside };
}

async function containers(): Promise<[string, Specimen][]> {
  const rows = rowsOf({ ...PLAIN, items: 12, raters: 2, rate: [0.5] }, 1);
  const [header, cells] = [Object.keys(rows[0]!), rows.map(Object.values)];
  const csv = toCsv(header, cells);
  const column = (name: string) => rows.map((row) => row[name]);
  const ordinal = rowsOf({ ...PLAIN, kind: "ordinal", items: 3, runs: 2 }, 1);
  const packed = {
    "a.csv": csv,
    "a.tsv": Buffer.from(`\uFEFF${csv.replaceAll(",", "\t")}`, "utf16le"),
    "a.csv.gz": gzipSync(csv),
    "a.zip": zip([["a.csv", csv]]),
    "a.xlsx": await workbook({ one: [header, ...cells] }),
    "a.parquet": parquet(
      {
        item: ["STRING", column("item")],
        probability: ["DOUBLE", column("probability")],
        label: ["STRING", column("label")],
      },
      8,
    ),
  };
  const specimens = [
    ...Object.entries(packed).map(([file, content]) => ({
      file,
      content,
      commands: readers(file),
    })),
    structured("a.jsonl", rows.slice(0, 4), readers("a.jsonl")),
    structured("rows.json", { data: ordinal }, readers("rows.json")),
    structured("columns.json", { probability: [0.1, 0.9], label: [0, 1] }, readers("columns.json")),
    structured("split.json", { columns: header, data: cells.slice(0, 3) }, readers("split.json")),
    ...Object.entries(EXPORTS).map(([tool, record]) =>
      structured(`${tool}.jsonl`, [record(0), record(1)], readers(`${tool}.jsonl`)),
    ),
  ];
  return specimens.map((specimen) => [specimen.file, specimen]);
}

function readers(file: string): string[] {
  return [`report ${file} --json --out o.md`, `convert ${file} --json --skip-invalid`];
}

/** @param graderUrl Where any request would go, whatever becomes of the config. */
async function storedFiles(graderUrl: string): Promise<[string, Specimen][]> {
  const fixture = (name: string) => read(`src/gate/fixtures/${name}`);
  const loop = {
    "a.csv": fixture("answers.csv"),
    "calibrant.yaml": read("datasets/calibrant.yaml"),
    "calibrant-policy.json": fixture("policy-format-1.json"),
    "calibrant-queue.jsonl": fixture("queue-format-1.jsonl"),
    "calibrant-labels.jsonl": fixture("labels-format-1.jsonl"),
  };
  const ofLoop = (
    file: keyof typeof loop,
    parser: (text: string) => unknown,
    commands: string[],
  ) => ({
    ...structured(file, parser(loop[file]), commands, loop),
    content: loop[file],
  });
  const [gate, sheet] = ["gate a.csv --json --out o.md", "review --export s.csv --rater r"];
  const grade = (file: string) => `grade ${file} --dry-run --base-url ${graderUrl} --json`;
  const answers = { "a.jsonl": jsonLines(rowsOf(PLAIN, 1)) };
  const written = async (command: string, files: Files, name: string) =>
    (await attempt(command.split(" "), files)).written[name]!;
  const map = async (method: string) => {
    const maps = await written(
      `recalibrate a.jsonl --method ${method} --save m.json --json`,
      answers,
      "m.json",
    );
    return structured(
      `${method}.json`,
      JSON.parse(maps),
      [`recalibrate a.jsonl --apply ${method}.json --json`],
      answers,
    );
  };
  const graph = linesOf(read("datasets/navigation.jsonl")).slice(0, 40);
  const suite = {
    grader: { type: "jev", model: "jev-1" },
    ...(parse(loop["calibrant.yaml"]) as object),
  };
  const items = [
    { item: "a", state: { task: "t" }, label: "yes" },
    { item: "b", state: "text" },
  ];
  const grading = { "items.jsonl": jsonLines(items), "calibrant.yaml": JSON.stringify(suite) };
  const { rows: journal } = await gradeItems(items, {
    ...suite,
    grader: () => ({ model: "jev-1", answers: { scope: 0.9 } }),
  });
  const specimens: Specimen[] = [
    ofLoop("calibrant.yaml", parse, [gate, "report a.csv --json", "thresholds a.csv --json"]),
    ofLoop("calibrant-policy.json", JSON.parse, [
      gate,
      "drift a.csv a.csv --policy calibrant-policy.json --json",
    ]),
    ofLoop("calibrant-queue.jsonl", linesOf, [gate, sheet]),
    ofLoop("calibrant-labels.jsonl", linesOf, [
      gate,
      sheet,
      "report a.csv --json --labels calibrant-labels.jsonl",
    ]),
    {
      file: "s.csv",
      content: await filled(
        await written(sheet, { ...loop, "calibrant-labels.jsonl": "" }, "s.csv"),
      ),
      commands: ["review --import s.csv --rater r"],
      beside: loop,
    },
    await map("platt"),
    await map("isotonic"),
    structured("graph.jsonl", graph, ["rules graph.jsonl --json --out o.md"]),
    structured("suite.yaml", suite, [`${grade("a.csv")} --config suite.yaml`], loop),
    structured("items.jsonl", items, [grade("items.jsonl")], grading),
    structured(
      "calibrant-answers.jsonl",
      journal.map((row) => ({ ...row, grader: "jev" })),
      [grade("items.jsonl")],
      grading,
    ),
  ];
  return specimens.map((specimen) => [specimen.file, specimen]);
}

async function filled(sheet: string): Promise<string> {
  const { rows } = await readBack(saved("s.csv", sheet));
  const cells = rows.map((row) => Object.values({ ...row, label: "pass" }));
  return toCsv(Object.keys(rows[0]!), cells);
}

export async function allSpecimens(graderUrl: string): Promise<[string, Specimen][]> {
  return [...(await containers()), ...(await storedFiles(graderUrl))];
}

/** A specimen's content, harmed in its bytes or in its structure. */
export function mangled({ content, structure }: Specimen): fc.Arbitrary<string | Uint8Array> {
  const damaged = damages.map((damage) => damage(content));
  if (structure === undefined) return damaged;
  const upset = misfits.map((misfit) => structure.write(misfit(structure.value) as never));
  return fc.oneof(damaged, { arbitrary: upset, weight: 2 });
}
