import { readFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { isMap, isScalar, LineCounter, parseDocument, type Node as YamlNode } from "yaml";
import { InputError, quote } from "../model/errors.js";
import { allOptions, checkKeys, topKeys } from "../model/options/all.js";
import { knownName } from "../model/options/known.js";

type Entry = { name: string; value: unknown; node: unknown; place: string };

/**
 * Reads and checks a config file. A misspelt key is an error, since ignoring it would quietly
 * loosen a promise. Paths in it are taken from the file's own folder.
 */
export function readConfig(path: string): Record<string, unknown> {
  const lineCounter = new LineCounter();
  // Scalars stay text, so that version 1.10 is not 1.1 and `pass: no` is not false.
  const document = parseDocument(readText(path), {
    schema: "failsafe",
    customTags: ["null"],
    lineCounter,
    prettyErrors: false,
  });
  const placeAt = (offset = 0) => `${path}, line ${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw new InputError(`${error.message}.`, "Correct the YAML.", placeAt(error.pos[0]));
  try {
    document.toJS();
  } catch (unresolved) {
    const remedy = "Put a value that starts with * in quotes.";
    throw new InputError(`${(unresolved as Error).message}.`, remedy, path);
  }

  const entriesOf = (node: unknown, subject: string, place: string): Entry[] => {
    if (node === null || (isScalar(node) && node.value === null)) return [];
    if (!isMap<YamlNode, YamlNode | null>(node)) {
      throw new InputError(
        `${subject} is not a mapping.`,
        "Write it as `name: value` lines.",
        place,
      );
    }
    return node.items.map(({ key, value }) => ({
      name: String(key.toJS(document)),
      value: value?.toJS(document) as unknown,
      node: value && "resolve" in value ? value.resolve(document) : value,
      place: placeAt(key.range?.[0]),
    }));
  };

  const readCheck = ({ name, node, place }: Entry) => {
    const entries = entriesOf(node, `Check ${quote(name)}`, place);
    return [name, Object.fromEntries(entries.map((entry) => checkEntry(entry)))] as const;
  };
  const settings = entriesOf(document.contents, "The file", path).map((entry) => {
    if (entry.name === "grader") return [entry.name, entry.value] as const;
    if (entry.name !== "checks") return topEntry(entry, dirname(path));
    const checks = entriesOf(entry.node, "`checks`", entry.place).map(readCheck);
    return [entry.name, Object.fromEntries(checks)] as const;
  });
  return Object.fromEntries<unknown>(settings);
}

function readText(path: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    const problem = `The config file cannot be read (${(error as Error).message}).`;
    throw new InputError(problem, "Check the path, and that it is saved as UTF-8.", path);
  }
}

function topEntry(entry: Entry, folder: string): [string, unknown] {
  const name = knownName(entry.name, topKeys, entry.place);
  checkValue(name, entry);
  if (!allOptions[name]?.placeholder?.startsWith("FILE")) return [name, entry.value];
  const locate = (file: unknown) =>
    typeof file === "string" && !isAbsolute(file) ? join(folder, file) : file;
  return [name, Array.isArray(entry.value) ? entry.value.map(locate) : locate(entry.value)];
}

function checkEntry(entry: Entry): [string, unknown] {
  const name = knownName(entry.name, checkKeys, entry.place);
  // A check's levels and options may carry descriptions, which the suite checks.
  if (name !== "levels" && name !== "options") checkValue(name, entry);
  return [name, entry.value];
}

function checkValue(name: string, { value, place }: Entry): void {
  const option = allOptions[name];
  if (!option || value === null || option.parse(value) !== undefined) return;
  throw new InputError(`${name} is ${quote(value)}.`, `It must be ${option.expected}.`, place);
}
