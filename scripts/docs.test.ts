// The manual is tested as a reader would use it: its commands and code are run, in page order.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, test } from "vitest";
import { commands } from "../src/cli/commands.js";
import { flagOf } from "../src/model/options/resolve.js";
import { cliPath, projectRoot, scratch } from "../src/testing/cli.js";
import { graderServer } from "../src/testing/grader-server.js";

const BLOCK = /^```(\w*)\n([^]*?)^```$/gm;
/** A failed gate and a need for review are results, where 2 is a mistake in the example. */
const RESULTS = [0, 1, 3];
/** Flags of other programs that the pages name outside those programs' own command lines. */
const OTHERS_FLAGS = ["--check", "--effort"];

const read = (path: string) => readFileSync(join(projectRoot, path), "utf8");
const filesIn = (folder: string, ending: string, recursive = false) =>
  readdirSync(join(projectRoot, folder), { recursive, encoding: "utf8" })
    .filter((file) => file.endsWith(ending))
    .map((file) => join(folder, file));

const pages = [
  ...[".", "datasets", "notebooks"].flatMap((folder) => filesIn(folder, ".md")),
  ...filesIn("docs", ".md", true),
];
const loaded = await Promise.all([...commands.values()].map((load) => load()));

// No example may reach a real grader, whatever the environment holds.
const grader = await graderServer(() => ({}));
afterAll(() => grader.close());

/** A reader's folder: `datasets/`, and the package as it would be installed. */
function readersFolder(): string {
  const folder = scratch({ "node_modules/calibrant/package.json": read("package.json") });
  cpSync(join(projectRoot, "datasets"), join(folder, "datasets"), { recursive: true });
  symlinkSync(dirname(cliPath), join(folder, "node_modules/calibrant/dist"));
  symlinkSync(cliPath, join(folder, "node_modules/calibrant/calibrant"));
  return folder;
}

async function expectToRun(cwd: string, [program, ...args]: string[], statuses: number[]) {
  const env = {
    PATH: [join(cwd, "node_modules/calibrant"), process.env.PATH].join(delimiter),
    TYPESAFE_BASE_URL: grader.url,
    OPENAI_BASE_URL: grader.url,
  };
  const child = spawn(program!, args, { cwd, env, stdio: ["ignore", "ignore", "pipe"] });
  const [messages] = await Promise.all([text(child.stderr), once(child, "close")]);
  const context = `${args.at(-1)}\n${messages.slice(-2000)}`;
  expect(statuses, context).toContain(child.exitCode);
  expect(messages, context).not.toMatch(/^Error\b/m);
}

/** Line by line, so that a later command cannot hide an earlier one's failure. */
async function runShell(cwd: string, block: string) {
  for (const line of block.split(/(?<!\\)\n/).filter((one) => /^[^#]/.test(one))) {
    await expectToRun(cwd, ["bash", "-o", "pipefail", "-c", line], RESULTS);
  }
}

function examplesOf(page: string) {
  return Array.from(read(page).matchAll(BLOCK), ([, language, code]) => ({
    language,
    code: code!,
  })).filter(
    ({ language, code }) => language === "js" || (language === "sh" && !/^(npm|git) /.test(code)),
  );
}

describe.concurrent("the examples run", () => {
  test.each(pages.filter((page) => examplesOf(page).length > 0))("in %s", async (page) => {
    const cwd = readersFolder();
    for (const { language, code } of examplesOf(page)) {
      if (language === "sh") await runShell(cwd, code);
      else await expectToRun(cwd, [process.execPath, "--input-type=module", "--eval", code], [0]);
    }
  });

  test("in --help, in the order of the commands", async () => {
    const cwd = readersFolder();
    for (const { command } of loaded) await runShell(cwd, command.example);
  });
});

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  return Array.from(
    read(page)
      .replace(BLOCK, "")
      .matchAll(/^#+ (.*)/gm),
    ([, heading]) =>
      heading!
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, "")
        .replaceAll(" ", "-"),
  );
}

function proseOf(page: string): string {
  if (page.endsWith(".md")) return read(page).replace(BLOCK, "");
  const { cells } = JSON.parse(read(page)) as { cells: { cell_type: string; source: string[] }[] };
  return cells.flatMap((cell) => (cell.cell_type === "markdown" ? cell.source : [])).join("");
}

test("every link within the project leads somewhere", () => {
  const broken = [...pages, ...filesIn("notebooks", ".ipynb")].flatMap((page) =>
    Array.from(proseOf(page).matchAll(/(?:\]\(|src(?:set)?=")(?!\w+:)([^)"#]*)#?([^)"]*)[)"]/g))
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        if (!existsSync(join(projectRoot, target))) return true;
        return anchor !== "" && !anchorsOf(target).includes(anchor!);
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

/** The flags in a page's `calibrant` command lines, and in code spans that open with a flag. */
function flagsNamedIn(page: string): string[] {
  const whole = read(page).replaceAll("\\\n", " ");
  const uses = whole.match(/(?<=^|`|[$|] |npx )calibrant [a-z-][^`|\n]*|`--[^`]*`/gm) ?? [];
  return uses.flatMap((use) => use.match(/(?<=[\s`])--[a-z][a-z-]*/g) ?? []);
}

describe("flags", () => {
  const declared = loaded.flatMap(({ command }) => Object.keys(command.options).map(flagOf));
  const existing = new Set([...declared, "--config", "--help", "--version"]);

  test.each(pages)("named in %s exist", (page) => {
    const named = flagsNamedIn(page).filter((flag) => !OTHERS_FLAGS.includes(flag));
    expect(named.filter((flag) => !existing.has(flag))).toEqual([]);
  });

  test("that exist are documented", () => {
    const named = new Set(pages.flatMap(flagsNamedIn));
    expect([...existing].filter((flag) => !named.has(flag))).toEqual([]);
  });
});

test("the page of commands has a section for each", () => {
  expect(anchorsOf("docs/commands.md")).toEqual(expect.arrayContaining([...commands.keys()]));
});

test("the library's page names every export", () => {
  const lists = read("src/index.ts").match(/(?<=^export (?:type )?\{)[^}]*/gm)!;
  const exported = lists.flatMap((list) => list.match(/\w+(?=\s*(?:,|$))/g)!);
  const named = read("docs/library.md").match(/(?<=`)\w+(?=[`(])/g)!;
  expect(exported).toContain("report");
  expect(exported.filter((name) => !named.includes(name))).toEqual([]);
});
