import { isatty } from "node:tty";
import type { Warning } from "../model/errors.js";
import { outputOptions } from "../model/options/common.js";
import type { Given } from "../model/options/option.js";
import { resolveOptions } from "../model/options/resolve.js";
import type { Reading } from "../model/reading.js";
import type { Document } from "../render/document.js";
import { readingLines } from "../render/reading.js";
import { writeWhole } from "../model/files.js";
import type { View } from "../render/view.js";
import { printNotice, printResult } from "./messages.js";
import { extensionOf, guardOutputs, openForUser } from "./output-file.js";

export type OutputOptions = Given<typeof outputOptions>;

/** How one command's result is shown. */
interface Presentation<Result> extends View<Result> {
  /** Written when there is neither `--out` nor `--json`. */
  defaultFile?: string | undefined;
}

type Writer = <Result>(result: Result, view: View<Result>) => Promise<string>;

const FORMS = [".html", ".md", ".json", ".csv"] as const;

const WRITERS: Record<(typeof FORMS)[number], Writer> = {
  ".html": async (result, view) =>
    (await import("../render/html.js")).toHtml(view.document(result)),
  ".md": async (result, view) =>
    (await import("../render/markdown.js")).toMarkdown(view.document(result)),
  ".json": async (result) => toJson(result),
  async ".csv"(result, view) {
    const { columns, rows } = view.table(result);
    return (await import("../render/csv.js")).toCsv(columns, rows);
  },
};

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
  const write = file === undefined ? undefined : WRITERS[extensionOf("--out", file, FORMS)];
  guardOutputs([file], inputs, options);

  const result = await work();
  printAnnotations(result);
  if (file !== undefined && write) writeWhole(file, await write(result, shown));
  await printOutcome(result, json, (whole) => shown.document(whole));
  if (file === undefined) return result;
  printNotice(`Wrote ${file}`);
  if (open) await openForUser(file);
  return result;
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

/** Prints the result on stdout, as JSON or as its summary. */
export async function printOutcome<Result>(
  result: Result,
  json: boolean,
  documentOf: (result: Result) => Document,
): Promise<void> {
  if (json) return printResult(toJson(result));
  const { toTerminal } = await import("../render/terminal.js");
  printResult(toTerminal(documentOf(result), { colour: isatty(1) && process.stdout.hasColors() }));
}
