import { InputError, quoteList } from "../../model/errors.js";
import { HASH_COLUMN } from "../../model/content-columns.js";
import type { ReadOptions } from "../../model/options/read.js";
import { type Batch, type Origin, peek } from "../batch.js";
import { has } from "../fields/layout.js";
import { ANSWER_FIELDS, holdsSeconds } from "../fields/names.js";
import type { Settings } from "../fields/settings.js";
import { totalsRows } from "../fields/totals.js";
import type { View } from "../fields/view.js";
import { type Reader, Viewer } from "../fields/views.js";
import type { Source } from "../input.js";
import { revisionColumns, revisionTest } from "../labels/revisions.js";
import { openInput } from "../open.js";
import type { ReadRequest } from "../request.js";
import { TableBuilder } from "./builder.js";
import type { File, Table } from "./table.js";
import { Times } from "./times.js";

interface Collected {
  table: Table;
  /** Rows that never reached the table, by reason. */
  dropped: Map<string, number>;
}

/** Reads the answers, and then the label files, into one table. */
export async function collect(
  sources: readonly Source[],
  options: ReadOptions,
  given: Settings,
  { opened, scales, malformedFails = false }: ReadRequest,
): Promise<Collected> {
  const sheets = [];
  for (const path of given.labels) sheets.push(await peek(openInput(path, options, "labels")));
  // The items' text is worth its memory only if some label says which text it was given for.
  const hashed = sheets.some(({ batch }) => batch.columns.includes(HASH_COLUMN));
  const keep = [...new Set([...given.keep, ...(hashed ? revisionColumns(options) : [])])];
  const settings = { ...given, keep };
  const builder = new TableBuilder(settings);
  const viewer = new Viewer(settings, scales);
  const files = new Map<Origin, File>();
  const dropped = new Map<string, number>();

  async function readSource(batches: AsyncIterable<Batch>, input: number, reader: Reader) {
    const times = new Times(settings.dateOrder);
    const take = async (batch: Batch, totals?: Map<number, string>) => {
      const file = files.get(batch.origin) ?? newFile(batch.origin, reader.role, input);
      files.set(batch.origin, file);
      for (const column of batch.columns) file.columns.add(column);
      for (const [reason, rows] of batch.setAside)
        dropped.set(reason, (dropped.get(reason) ?? 0) + rows);
      if (batch.length === 0) return;
      for (const view of await viewer.viewsOf(batch, reader, totals)) {
        describe(file, view);
        builder.add(view, file, times);
      }
    };
    // A batch waits for the next, since only the last can end in a totals row.
    let waiting: Batch | undefined;
    for await (const batch of batches) {
      if (waiting && batch.length > 0) await take(waiting);
      if (batch.length > 0) waiting = batch;
      else await take(batch);
    }
    if (waiting) await take(waiting, await totalsRows(waiting));
    times.settle();
  }

  const onlyFile = sources.length === 1;
  for (const [input, source] of sources.entries()) {
    const batches = (input === 0 && opened) || openInput(source, options, "answers");
    await readSource(batches, input, { role: "answers", checks: settings.checks, onlyFile });
  }
  viewer.verify("answers");
  requireAnswers([...files.values()]);

  if (settings.labels.length > 0) {
    const checks = [...new Set(builder.contexts.all.map(({ check }) => check))].filter(Boolean);
    const reader = { role: "labels", checks, onlyFile: settings.labels.length === 1 } as const;
    for (const [input, sheet] of sheets.entries()) await readSource(sheet.opened, input, reader);
    viewer.verify("labels");
  }
  if (viewer.filtered > 0) dropped.set("left out by --where", viewer.filtered);
  const table = builder.finish([...files.values()], malformedFails);
  if (hashed) table.isOtherRevision = revisionTest(table, options);
  return { table, dropped };
}

function newFile(origin: Origin, role: File["role"], input: number): File {
  return {
    origin,
    role,
    input,
    fields: new Map(),
    columns: new Set(),
    hasAnswers: false,
    namesGraders: false,
  };
}

function describe(file: File, { plan, cells, classCells }: View): void {
  const note = (field: string, text: string) =>
    file.fields.set(field, (file.fields.get(field) ?? new Set<string>()).add(text));
  for (const [field, columns] of plan.columns) {
    if (!cells.has(field) && !classCells) continue;
    const unit = field === "latency_ms" && holdsSeconds(columns[0]!) ? " × 1000" : "";
    for (const column of columns) note(field, column + unit);
  }
  for (const [field, value] of plan.constants) note(field, JSON.stringify(value));
  file.hasAnswers ||= has(plan, "error") || ANSWER_FIELDS.some((field) => has(plan, field));
  file.namesGraders ||= plan.columns.has("grader");
}

/** Among several inputs, one may hold only labels. Any other needs an answer column. */
function requireAnswers(files: File[]): void {
  const answered = files.some((file) => file.hasAnswers);
  for (const { hasAnswers, fields, columns, origin } of files) {
    if (hasAnswers || (answered && fields.has("label") && fields.has("item"))) continue;
    throw new InputError(
      `No column holds the grader's answer. The columns are ${quoteList([...columns], 30)}.`,
      "Name it, as in --map probability=COLUMN; the other kinds are probabilities, predicted and rating.",
      origin.source,
    );
  }
}
