import type { Field } from "../read/fields/names.js";
import type { Dialect } from "./sql-dialects.js";
import type { Filter, Output, QueryPlan, Value } from "./sql-plan.js";

/** They mean something only on a row that keeps its item. */
const PER_ITEM: (Field | null)[] = ["item", "run", "time"];
/** Within a check, they tell one group's answer from another's. */
const GROUP: (Field | null)[] = ["grader", "version", "rubric"];
/** They belong to the item, so every grader's row shares them. */
const LABEL: (Field | null)[] = ["label", "rater", "label_source", "sample_rate"];
const NESTED: (Field | null)[] = ["probabilities", "answer", "levels", "options"];
const ROUNDED: (Field | null)[] = ["probability", "confidence"];

/** An output under a name of our own, as ClickHouse lets an alias hide a column of the same name. */
interface Aliased extends Output {
  alias: string;
}

interface QueryRequest extends QueryPlan {
  table: string[];
  dialect: Dialect;
  decimals: number | undefined;
}

/**
 * The query that counts like rows. An item whose rows depend on each other, as repeats and raters
 * do, keeps its rows and its name, so that it is never counted as several independent items.
 */
export function countQuery(request: QueryRequest): string {
  const { dialect } = request;
  const outputs = withAliases(request.outputs.filter(({ field }) => field !== "count"));
  const parts: string[] = [];
  const define = (name: string, query: string) => {
    const body = `(\n${indent(query)}\n)`;
    if (dialect.hasWith) parts.push(`${name} AS ${body}`);
    return dialect.hasWith ? name : body;
  };
  const select = (cell: (output: Aliased) => string, count: string) =>
    `SELECT\n${list([...outputs.map((output) => `${cell(output)} AS ${dialect.name(output.name)}`), `${count} AS ${dialect.name("count")}`])}`;

  const answers = define("calibrant_rows", rowsQuery(request, outputs));
  const counted = select(
    ({ field, alias }) => (PER_ITEM.includes(field) ? "''" : alias),
    "SUM(count_)",
  );
  const groupBy = `GROUP BY ${aliases(outputs.filter(({ field }) => !PER_ITEM.includes(field)))}`;
  const keys = outputs.filter(({ field }) => field === "check" || field === "item");
  let lines = [counted, `FROM ${answers}`, groupBy];
  if (keys.some(({ field }) => field === "item")) {
    const linked = define("calibrant_linked", linkedQuery(answers, aliases(keys), outputs));
    const from = `FROM ${answers} ${dialect.leftJoin} ${linked} USING (${aliases(keys)})`;
    const kept = select(({ alias }) => alias, "count_");
    lines = [
      counted,
      from,
      "WHERE COALESCE(linked_, 0) = 0",
      groupBy,
      "UNION ALL",
      kept,
      from,
      "WHERE linked_ = 1",
    ];
  }
  return `${parts.length > 0 ? `WITH ${parts.join(", ")}\n` : ""}${lines.join("\n")}\n`;
}

/** The wanted rows, with every cell as text and none NULL, so that they group and join alike. */
function rowsQuery(request: QueryRequest, outputs: Aliased[]): string {
  const { dialect, table, assumedAbsent, filters } = request;
  const count = request.outputs.find(({ field }) => field === "count")?.from;
  const weight = count === undefined ? "1" : `COALESCE(${valueSql(count, dialect)}, 1)`;
  const cells = outputs.map((output) => `${cellSql(output, request)} AS ${output.alias}`);
  const guard =
    assumedAbsent.length > 0 ? dialect.forbid(table, assumedAbsent, dialect) : undefined;
  const tests = [
    ...(guard ? [guard.test] : []),
    ...filters.map((filter) => filterSql(filter, dialect)),
  ];
  return [
    `SELECT\n${list([...cells, `${weight} AS count_`])}`,
    `FROM ${table.map((part) => dialect.name(part)).join(".")}`,
    guard &&
      "-- Fails if the table has one of these columns. Then list its columns with --columns.",
    guard?.join,
    tests.length > 0 && `WHERE ${tests.join("\n  AND ")}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function linkedQuery(answers: string, keys: string, outputs: Aliased[]): string {
  const group = outputs.filter(({ field }) => GROUP.includes(field)).map(({ alias }) => alias);
  const groups = group.length > 0 ? `COUNT(DISTINCT CONCAT(${group.join(", '|', ")}, '|'))` : "1";
  const labels = outputs.filter(({ field }) => LABEL.includes(field));
  const reasons = [
    `COUNT(*) > ${groups}`,
    ...labels.map(({ alias }) => `MIN(${alias}) <> MAX(${alias})`),
  ];
  return [
    "-- Items with repeats or differing labels. They are listed row by row.",
    `SELECT ${keys}, 1 AS linked_`,
    `FROM ${answers}`,
    "WHERE item_ <> ''",
    `GROUP BY ${keys}`,
    `HAVING ${reasons.join("\n  OR ")}`,
  ].join("\n");
}

function cellSql({ field, from }: Output, { dialect, decimals }: QueryRequest): string {
  if ("constant" in from) return dialect.text(dialect.literal(from.constant));
  const column = dialect.name(from.column);
  const rounded = decimals !== undefined && ROUNDED.includes(field);
  const value = rounded ? midpoint(dialect.number(column), 10 ** decimals) : column;
  return `COALESCE(${NESTED.includes(field) ? dialect.json(value) : dialect.text(value)}, '')`;
}

/**
 * A value on the grid stays, and any other goes to the middle of its step. Rounding to the nearest
 * would carry 0.8996 over a line at 0.9, and turn 0.0004 into certainty. The slack absorbs float noise.
 */
function midpoint(value: string, steps: number): string {
  const slack = steps / 1e7;
  return `(FLOOR(${value} * ${steps} + ${slack}) + CEIL(${value} * ${steps} - ${slack})) / ${2 * steps}`;
}

function filterSql({ from, values, negated }: Filter, dialect: Dialect): string {
  if (values.length === 0) return "1 = 0";
  const texts = new Set(values.map((value) => dialect.literal(value.trim().toLowerCase())));
  const cell = dialect.folded(`COALESCE(${dialect.text(valueSql(from, dialect))}, '')`);
  return `${cell} ${negated ? "NOT IN" : "IN"} (${[...texts].join(", ")})`;
}

function valueSql(value: Value, dialect: Dialect): string {
  return "column" in value ? dialect.name(value.column) : dialect.literal(value.constant);
}

function withAliases(outputs: Output[]): Aliased[] {
  return outputs.map((output, at) => {
    const isFirst = outputs.findIndex(({ field }) => field === output.field) === at;
    return { ...output, alias: `${output.field ?? "by"}_${isFirst ? "" : at}` };
  });
}

const aliases = (outputs: Aliased[]) => outputs.map(({ alias }) => alias).join(", ");
const list = (items: string[]) => indent(items.join(",\n"));
const indent = (text: string) => text.replace(/^/gm, "  ");
