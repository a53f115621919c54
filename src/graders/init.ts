import { dirname, isAbsolute, relative } from "node:path";
import type { Group } from "../model/dataset.js";
import { type ReadOptions, readOptions } from "../model/options/read.js";
import { resolveOptions } from "../model/options/resolve.js";
import { readDataset } from "../read/dataset.js";
import type { Input } from "../read/input.js";

export interface InitOptions extends ReadOptions {
  /** Where the config is to be saved, since paths in it are taken from its own folder. */
  out?: string | undefined;
}

export interface InitResult {
  /** The text of a calibrant.yaml. */
  config: string;
  checks: string[];
}

const HEAD = `# Settings for Calibrant. Any flag can stand here, as \`maxFalsePass\` does for --max-false-pass.

# Of the items passed automatically, at most this share may be ones that people would fail.
# maxFalsePass: 0.05
# Of the items failed automatically, at most this share may be ones that people would pass.
# maxFalseFail: 0.2
`;

const GRADER = `# For \`calibrant grade\`. The key comes from TYPESAFE_API_KEY, never from this file.
grader:
  type: jev # or openai (any chat server with logprobs), or command
  model: jev-latest # name an exact version once you have drawn your lines
  # baseUrl: http://localhost:8080
  # inputPrice: 0 # dollars per million tokens, to record cost
  # outputPrice: 0
`;

const CHECKS_HEAD = `# An edit to a question, its levels, options or criteria makes a new rubric, which needs new lines.
checks:`;

const EXAMPLES = {
  correct: `    type: noul # a statement; the grader gives the chance that it is true
    question: The reply is factually correct.
    pass: "yes" # "no" where yes is the bad outcome`,
  complete: `    type: score # 2 to 10 levels, worst first
    question: How fully does the reply answer the request?
    levels: [missed, partial, full]
    criteria: # optional: what each level means
      missed: It does not answer the request.
      partial: It leaves part of the request open.
      full: It answers every part of the request.
    pass: full # the lowest level that passes`,
  tone: `    type: choice # options in no order
    question: What is the tone of the reply?
    options: [friendly, neutral, rude]
    pass: [friendly, neutral]`,
  "unit-tests": "    type: deterministic # a program decides it, so no grader is asked",
};

/** A commented starter config: with the checks of these answers, or else with examples. */
export async function init(input?: Input, options: InitOptions = {}): Promise<InitResult> {
  const checks = new Map(input === undefined ? Object.entries(EXAMPLES) : []);
  const groups = input === undefined ? [] : (await readDataset(input, options)).groups;
  for (const group of groups) {
    if (!checks.has(group.key.check)) checks.set(group.key.check, checkLines(group).join("\n"));
  }
  const entries = Array.from(checks, ([name, body]) => `  ${scalar(name)}:\n${body}\n`);
  const parts = [HEAD, ...readingSettings(options), GRADER, `${CHECKS_HEAD}\n${entries.join("")}`];
  return { config: parts.join("\n"), checks: [...checks.keys()] };
}

/** Answers do not hold their question, so it stays a comment: a made-up one would be pinned. */
function checkLines({ scale: { kind, classes, passing, ordered } }: Group): string[] {
  const question = "    # question: what the grader is asked; `calibrant grade` needs it";
  if (kind === "rating") return ["    # pass: the lowest label that passes, if labels are ratings"];
  if (classes.join() === "no,yes") {
    const pass = `    pass: ${scalar(passing?.[0] ?? "yes")} # "no" where yes is the bad outcome`;
    return ["    type: noul", question, pass];
  }
  const lowest = classes.find((name) => passing?.includes(name));
  const pass =
    ordered && lowest !== undefined
      ? `${scalar(lowest)} # the lowest level that passes`
      : passing && list(passing);
  return [
    `    type: ${ordered ? "score" : "choice"}`,
    question,
    `    ${ordered ? "levels" : "options"}: ${list(classes)}`,
    pass === null ? "    # pass: [the options that pass]" : `    pass: ${pass}`,
  ];
}

/** The flags that the data needed, so that later commands need none. */
function readingSettings(options: InitOptions): string[] {
  const { pass: _pass, levels: _levels, options: _options, ...reading } = readOptions;
  const given = resolveOptions(reading, options);
  const folder = dirname(options.out ?? "");
  const labels = given.labels.map((path) => (isAbsolute(path) ? path : relative(folder, path)));
  const lines = Object.entries({ ...given, labels }).flatMap(([name, value]) => {
    const values = [value ?? []].flat().filter((one) => one !== false);
    if (values.length === 0 || value === reading[name as keyof typeof reading].default) return [];
    const texts = values.map((one) =>
      typeof one === "object" ? `${one.key}=${one.value}` : String(one),
    );
    return [`${name}: ${Array.isArray(value) ? list(texts) : scalar(texts[0]!)}\n`];
  });
  return lines.length === 0 ? [] : [`# How the data is read.\n${lines.join("")}`];
}

function list(names: string[]): string {
  return `[${names.map(scalar).join(", ")}]`;
}

/** Quoted unless it is a plain word that no YAML reader takes for something else. */
function scalar(text: string): string {
  const plain =
    /^[a-z][\w-]*( [\w-]+)*$/i.test(text) && !/^(yes|no|true|false|null|on|off|y|n)$/i.test(text);
  return plain ? text : JSON.stringify(text);
}
