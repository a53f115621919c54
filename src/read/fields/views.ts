import { InputError, quote, quoteList } from "../../model/errors.js";
import { type Batch, placesAt } from "../batch.js";
import type { ReadRequest } from "../request.js";
import { spreadAnswerObjects } from "./answer-objects.js";
import { type Part, partsOf } from "./graders.js";
import { malformed } from "./invalid.js";
import { lengthen } from "./layout.js";
import { type Field, fieldNamed, findColumn, LABEL_FILE_FIELDS } from "./names.js";
import { byPinnedForm } from "./pinned-forms.js";
import { mappedColumns, type Plan, planFields } from "./plan.js";
import { type Cells, type Condition, conditionsOf, pick, type Rows, rowsWith } from "./rows.js";
import { applying, fileNames, inScope, type Scoped, unknownScope } from "./scope.js";
import type { Assignment, Settings } from "./settings.js";
import type { View } from "./view.js";

export interface Reader {
  role: "answers" | "labels";
  /** The checks that a column may be named after. */
  checks: readonly string[];
  onlyFile: boolean;
}

/** Turns batches into views, and remembers which settings found something to apply to. */
export class Viewer {
  /** Rows that `--where` left out. */
  filtered = 0;
  private readonly conditions: Record<Reader["role"], Condition[]>;
  private readonly applied = new Set<Scoped>();
  private readonly found = new Set<Scoped | string>();
  private readonly columns = { answers: new Set<string>(), labels: new Set<string>() };
  /** Whether `--where` tests a column in a file, as its first batch settled. */
  private readonly tested = new Map<string, boolean>();

  constructor(
    private readonly settings: Settings,
    private readonly scales?: ReadRequest["scales"],
  ) {
    const { where, labelWhere } = settings;
    this.conditions = {
      answers: conditionsOf(where),
      labels: conditionsOf(labelWhere.length > 0 ? labelWhere : where),
    };
  }

  /** @param totals Rows that sum up the others, with the word that says so. */
  async viewsOf(batch: Batch, reader: Reader, totals?: Map<number, string>): Promise<View[]> {
    const { settings } = this;
    for (const column of batch.columns) this.columns[reader.role].add(column);
    const parts =
      reader.role === "labels"
        ? [{ rows: null, names: fileNames(batch.origin.source) }]
        : await partsOf(batch, settings, reader.onlyFile);
    const planned = parts.flatMap((part) =>
      this.plansOf(batch, part, reader).map((plan) => ({ part, plan })),
    );
    const conditions = this.conditions[reader.role];
    const asked = [...settings.by, ...settings.keep, ...conditions.map(({ column }) => column)];
    const names = [
      ...new Set([
        ...planned.flatMap(({ plan }) => [...plan.columns.values()].flat()),
        ...asked.flatMap((name) => findColumn(batch.columns, name) ?? []),
      ]),
    ];
    const read = await batch.read(names);
    const cells = new Map(names.map((name, index) => [name, read[index]]));
    for (const one of [...settings.map, ...settings.labelMap]) {
      const columns = this.applied.has(one) ? mappedColumns(batch.columns, one.value) : [];
      if (columns.some((column) => cells.get(column) !== undefined)) this.found.add(one);
    }
    const split = planned.flatMap(({ part, plan }) =>
      byPinnedForm(part, plan, cells, this.scales).map((one) => ({ part: one, plan })),
    );
    return split.map(({ part, plan }) => {
      const view = this.viewOf(batch, part, plan, cells, reader);
      for (const [row, word] of totals ?? []) {
        const at = view.rows?.indexOf(row) ?? row;
        if (at >= 0) view.reject(at, `This looks like a totals row (${quote(word)}).`, "Delete it");
      }
      spreadAnswerObjects(view);
      return view;
    });
  }

  /** Refuses a setting that applied to nothing: it is a slip, and ignoring it misleads. */
  verify(role: Reader["role"]): void {
    const { map, labelMap, set, numbers, by, labels } = this.settings;
    const missing = (flag: string, column: string, from: Iterable<string>) =>
      new InputError(
        `${flag} names ${quote(column)}, but there is no such column.`,
        `The columns are ${quoteList([...from], 30)}.`,
      );
    for (const one of role === "answers" ? map : labelMap) {
      if (one.scope !== null && !this.applied.has(one)) throw unknownScope(one.flag, one.scope);
      if (one.value !== "" && this.applied.has(one) && !this.found.has(one))
        throw missing(one.flag, one.value, this.columns[role]);
    }
    if (role === "answers" && labels.length > 0) return;
    for (const one of [...set, ...numbers]) {
      if (one.scope === null || this.applied.has(one)) continue;
      throw unknownScope("flag" in one ? one.flag : "--numbers", one.scope);
    }
    const all = new Set([...this.columns.answers, ...this.columns.labels]);
    for (const column of by) if (!this.found.has(column)) throw missing("--by", column, all);
    for (const { column } of Object.values(this.conditions).flat())
      if (!this.found.has(column)) throw missing("--where", column, all);
  }

  private plansOf(
    batch: Batch,
    { names, grader }: Part,
    { role, checks, onlyFile }: Reader,
  ): Plan[] {
    const { settings } = this;
    const mine = (all: readonly Assignment[]) => [
      ...all.filter(({ scope }) => scope === null),
      ...all.filter(({ scope }) => scope !== null && inScope(scope, names)),
    ];
    const own = mine(role === "labels" ? settings.labelMap : settings.map);
    const set = mine(settings.set).filter((one) => role === "answers" || describesLabels(one));
    for (const one of [...own, ...set]) this.applied.add(one);
    // A label file that has the answers' own item or check column needs no second flag.
    const inherited = settings.map.filter(
      ({ name, value }) =>
        role === "labels" && (name === "item" || name === "check") && batch.columns.includes(value),
    );
    const plan = planFields(batch, {
      role,
      map: [...inherited, ...own],
      set,
      checks,
      lenient: !onlyFile,
    });
    if (grader !== undefined) plan.constants.set("grader", grader);
    return lengthen(plan, { columnPer: settings.columnPer, checks, source: batch.origin.source });
  }

  /**
   * `--where` passes by a file that lacks its column, which may be meant for another file. In JSON,
   * a batch may lack a key that others of its file have, and its cells then count as empty.
   */
  private whereApplies(
    batch: Batch,
    part: Part,
    reader: Reader,
    column: string,
    present: boolean,
  ): boolean {
    if (reader.onlyFile && this.settings.labels.length === 0) return true;
    const key = JSON.stringify([reader.role, batch.origin.source, part.names, column]);
    const applies = this.tested.get(key) ?? present;
    this.tested.set(key, applies);
    if (applies || !present) return applies;
    throw new InputError(
      `--where names ${quote(column)}, which is missing from all rows before this one.`,
      "Give the first row a value for it.",
      batch.place(0),
    );
  }

  private viewOf(
    batch: Batch,
    part: Part,
    plan: Plan,
    read: Map<string, Cells | undefined>,
    reader: Reader,
  ): View {
    const { settings } = this;
    const fieldCells = (field: Field | undefined) =>
      field !== undefined && plan.constants.has(field)
        ? Array.from({ length: batch.length }).fill(plan.constants.get(field))
        : read.get(plan.columns.get(field!)?.[0] ?? "\0");
    const named = (name: string) => {
      const cells =
        read.get(findColumn(batch.columns, name) ?? "\0") ?? fieldCells(fieldNamed(name));
      if (cells !== undefined) this.found.add(name);
      return cells;
    };
    let rows: Rows = part.rows;
    for (const { column, test } of this.conditions[reader.role]) {
      const cells = named(column);
      // A further rater's rows lack the answer's fields, but that is no gap in the file.
      if (cells === undefined && plan.extraRater) continue;
      if (!this.whereApplies(batch, part, reader, column, cells !== undefined)) continue;
      if (cells !== undefined) rows = rowsWith(cells, rows, test);
      else if (!test("")) rows = [];
    }
    const length = (rows ?? batch).length;
    this.filtered += (part.rows ?? batch).length - length;

    const picked = (cells: Cells | undefined) => cells && pick(cells, rows);
    const classColumns = plan.columns.get("probabilities") ?? [];
    const form = applying(settings.numbers, part.names);
    if (form !== undefined) this.applied.add(form);
    const view: View = {
      origin: batch.origin,
      plan,
      rows,
      length,
      cells: new Map(),
      classCells:
        classColumns.length > 1
          ? classColumns.map((name) => picked(read.get(name)) ?? [])
          : undefined,
      by: settings.by.map((name) => picked(named(name))),
      kept: settings.keep.map((name) => picked(named(name))),
      numberForm: form?.name ?? part.numberForm,
      place: rows ? placesAt(rows, batch.place) : batch.place,
      reject(row, problem, remedy) {
        if (!settings.skipInvalid) throw malformed(problem, remedy, view.place(row));
        view.rejected.push(row);
      },
      rejected: [],
    };
    for (const field of [...plan.columns.keys(), ...plan.constants.keys()]) {
      const cells = picked(fieldCells(field));
      if (cells !== undefined) view.cells.set(field, cells);
    }

    return view;
  }
}

function describesLabels({ scope, name }: Assignment): boolean {
  const fields: readonly Field[] =
    scope === null ? ["rater", "label_source", "sample_rate"] : LABEL_FILE_FIELDS;
  return fields.includes(name);
}
