import { InputError, quote, quoteList } from "../model/errors.js";
import type { Resolved } from "../model/options/option.js";
import type { sqlOptions } from "../model/options/sql.js";
import { batchOfColumns, numberedRun } from "../read/containers/batches.js";
import {
  ANSWER_FIELDS,
  type Field,
  fieldNamed,
  findColumn,
  probabilityOf,
} from "../read/fields/names.js";
import { type Plan, planFields } from "../read/fields/plan.js";
import { type Condition, conditionsOf } from "../read/fields/rows.js";
import { type Assignment, readSettings } from "../read/fields/settings.js";

/** A column of the table, or one value for every row. */
export type Value = { column: string } | { constant: string };

/** One column of the count table. Those of `--by` have no field. */
export interface Output {
  name: string;
  field: Field | null;
  from: Value;
}

/** Rows pass if their value is among these, or with `negated`, if it is not. */
export interface Filter {
  from: Value;
  values: string[];
  negated: boolean;
}

export interface QueryPlan {
  outputs: Output[];
  filters: Filter[];
  /** Columns that would change the report, and that the table is taken not to have. */
  assumedAbsent: string[];
  /** The `--map` flags that the count table still needs. */
  flags: string[];
}

const USUAL: Field[] = ["item", "check", "grader", "version", "probability", "label"];
const TELLING: Field[] = [
  "rubric",
  "predicted",
  "confidence",
  "error",
  "rater",
  "label_source",
  "sample_rate",
  "count",
  "run",
];
/** They differ on nearly every row, so no two rows would merge. */
const DROPPED: Field[] = ["latency_ms", "cost_usd"];

/** Finds the fields among a table's columns by the same rules as in a file. */
export function planQuery(
  table: string,
  options: Resolved<typeof sqlOptions>,
  given: object,
): QueryPlan {
  const { map, set, by, checks } = readSettings(given, []);
  const conditions = conditionsOf(options.where);
  const named = [...map, ...set].map(({ name }) => name);
  const asked = [...by, ...conditions.map(({ column }) => column)];
  const columns = options.columns ?? assumedColumns(map, named, asked);
  const origin = {
    source: table,
    name: table,
    format: "sql",
    standard: false,
    decimalComma: false,
  };
  const header = batchOfColumns(numberedRun(origin), columns, 0, () => []);
  const plan = planFields(header, { role: "answers", map, set, checks, lenient: false });
  requireCountable(plan, [...map, ...set], columns);

  const valueOf = (name: string) => valueNamed(name, plan, columns);
  const outputs = [
    ...fieldOutputs(plan, named),
    ...by.map((name): Output => ({ name, field: null, from: valueOf(name) })),
  ].filter((output, at, all) => all.findIndex(({ name }) => name === output.name) === at);
  const values = options.where.flatMap(({ value }) => [value, ...value.split(",")]);
  const filters = conditions.map((condition) =>
    filterOf(condition, values, valueOf(condition.column)),
  );
  const unread = TELLING.filter((field) => !named.includes(field) && !columns.includes(field));
  const wide = [...plan.columns].filter(
    ([field, names]) => names.length > 1 && named.includes(field),
  );
  const flags = wide.map(([field, names]) => `--map ${field}=${names.join(",")}`);
  return { outputs, filters, flags, assumedAbsent: options.columns ? [] : unread };
}

/** Asks the condition itself about each value, so that `--where` means what it does for a file. */
function filterOf(condition: Condition, values: string[], from: Value): Filter {
  const negated = condition.test("\0");
  return {
    from,
    negated,
    values: values.filter((value) => condition.test(value.trim()) !== negated),
  };
}

function assumedColumns(map: Assignment[], named: Field[], asked: string[]): string[] {
  const answered = named.some((field) => ANSWER_FIELDS.includes(field));
  const usual = USUAL.filter(
    (field) => !named.includes(field) && !(answered && field === "probability"),
  );
  const mapped = map.flatMap(({ value }) =>
    value === "" ? [] : value.split(",").map((name) => name.trim()),
  );
  const others = asked.filter((name) => !named.includes(name as Field));
  const path = mapped.find((name) => name.includes("."));
  if (path !== undefined) throw noPaths(path);
  return [...new Set([...usual, ...mapped, ...others])];
}

function requireCountable(
  { columns: found }: Plan,
  assignments: Assignment[],
  columns: string[],
): void {
  for (const { flag, scope, name, value } of assignments) {
    if (scope !== null) {
      const remedy = "Write one query for each grader, with --where grader=NAME.";
      throw new InputError(
        `${flag} is limited to ${quote(scope)}, which a query cannot do.`,
        remedy,
      );
    }
    const overridden = assignments.some((other) => other.flag === "--set" && other.name === name);
    if (!overridden && value !== "" && !found.has(name)) throw noColumn(value, columns);
  }
  const path = [...found.values()].flat().find((column) => !columns.includes(column));
  if (path !== undefined) throw noPaths(path);
  if (!ANSWER_FIELDS.some((field) => found.has(field))) {
    const problem = `No column holds the grader's answer. The columns are ${quoteList(columns, 30)}.`;
    throw new InputError(problem, "Name it, as in --map probability=COLUMN.");
  }
  const labels = found.get("label") ?? [];
  if (labels.length > 1) {
    const remedy = "Make a view with one row for each label, and a rater column.";
    throw new InputError(`The label columns ${quoteList(labels)} cannot be counted.`, remedy);
  }
}

/** A mapped column takes its field's name, unless its own says more, as `p_top` does. */
function fieldOutputs(plan: Plan, named: Field[]): Output[] {
  const read = [...plan.columns].filter(([field]) => !DROPPED.includes(field));
  const nameOf = (field: Field, column: string, among: string[]) =>
    among.length === 1 && (named.includes(field) || field === "count") && !probabilityOf(column)
      ? field
      : column;
  return [
    ...read.flatMap(([field, columns]) =>
      columns.map((column) => ({ name: nameOf(field, column, columns), field, from: { column } })),
    ),
    ...[...plan.constants].map(([field, constant]) => ({ name: field, field, from: { constant } })),
  ];
}

function valueNamed(name: string, plan: Plan, columns: string[]): Value {
  const field = fieldNamed(name);
  const constant = field && plan.constants.get(field);
  const column = findColumn(columns, name) ?? (field && plan.columns.get(field)?.[0]);
  if (column === undefined && constant !== undefined) return { constant };
  if (column === undefined) throw noColumn(name, columns);
  if (!columns.includes(column)) throw noPaths(column);
  return { column };
}

function noColumn(name: string, columns: string[]): InputError {
  return new InputError(
    `There is no column ${quote(name)}.`,
    `--columns has ${quoteList(columns, 30)}.`,
  );
}

function noPaths(path: string): InputError {
  const remedy =
    "Make a view that has it as a column. If that is a column's name, list it in --columns.";
  return new InputError(`A query cannot follow the path ${quote(path)}.`, remedy);
}
