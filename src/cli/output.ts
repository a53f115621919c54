import { extname } from "node:path";
import { isatty } from "node:tty";
import { InputError, quote, type Warning } from "../model/errors.js";
import { outputOptions } from "../model/options/common.js";
import type { Given } from "../model/options/option.js";
import { resolveOptions } from "../model/options/resolve.js";
import type { Reading } from "../model/reading.js";
import type { Document } from "../render/document.js";
import { readingLines } from "../render/reading.js";
import { protectInputs, writeWhole } from "../model/files.js";
import { printNotice, printResult } from "./messages.js";

export type OutputOptions = Given<typeof outputOptions>;

/** How one command's result is shown. */
export interface Presentation<Result> {
  document(result: Result): Document;
  /** For `--out FILE.csv`. */
  table(result: Result): { columns: string[]; rows: Iterable<unknown[]> };
  /** Written when there is neither `--out` nor `--json`. */
  defaultFile?: string;
}

type Writer = <Result>(
  result: Result,
  shown: Presentation<Result>,
) => Promise<string | Iterable<string>>;

const html: Writer = async (result, shown) =>
  (await import("../render/html.js")).toHtml(shown.document(result));
const markdown: Writer = async (result, shown) =>
  (await import("../render/markdown.js")).toMarkdown(shown.document(result));
const csv: Writer = async (result, shown) => {
  const { columns, rows } = shown.table(result);
  return (await import("../render/csv.js")).toCsv(columns, rows);
};
const writers = new Map<string, Writer>([
  [".html", html],
  [".md", markdown],
  [".json", async (result) => toJson(result)],
  [".csv", csv],
]);

export function toJson(result: unknown): string {
  return `${JSON.stringify(result, null, 2)}\n`;
}

/**
 * Does a command's work and shows the result in the forms that the options ask for. A bad `--out`
 * is refused before the work starts.
 *
 * @param inputs The files that the command reads, besides those named in the options.
 */
export async function present<Result extends Annotated>(
  inputs: readonly string[],
  options: OutputOptions,
  work: () => Promise<Result>,
  shown: Presentation<Result>,
): Promise<Result> {
  const { out, json, open } = resolveOptions(outputOptions, options);
  const file = out ?? (json ? undefined : shown.defaultFile);
  const write = file === undefined ? undefined : writerFor(file);
  if (file !== undefined) protectInputs(file, [...inputs, ...filesNamedIn(options)]);

  const result = await work();
  printAnnotations(result);
  if (file !== undefined && write) writeWhole(file, await write(result, shown));
  if (json) printResult(toJson(result));
  else await printDocument(shown.document(result));
  if (file === undefined) return result;
  printNotice(`Wrote ${file}`);
  if (open) await (await import("open")).default(file);
  return result;
}

/** The files that options name as inputs. */
export function filesNamedIn(options: object): unknown[] {
  const { labels, config, policy, store, queue, apply } = options as Record<string, unknown>;
  return [labels, config, policy, store, queue, apply].flat();
}

function writerFor(file: string): Writer {
  const writer = writers.get(extname(file).toLowerCase());
  if (writer) return writer;
  const remedy = `End it in ${[...writers.keys()].join(", ")} to choose the form.`;
  throw new InputError(`--out is ${quote(file)}.`, remedy);
}

interface Annotated {
  reading?: Reading;
  warnings?: Warning[];
}

/** Says on stderr how the input was read, and what the reader should know. */
export function printAnnotations({ reading, warnings = [] }: Annotated): void {
  const lines = reading ? readingLines(reading) : [];
  printNotice(...lines, ...warnings.map(({ message }) => `Note: ${message}`));
}

export async function printDocument(document: Document): Promise<void> {
  const { toTerminal } = await import("../render/terminal.js");
  printResult(toTerminal(document, { colour: isatty(1) && process.stdout.hasColors() }));
}
