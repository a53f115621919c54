import { InputError, quote } from "../model/errors.js";
import type { DialectName } from "../model/options/sql.js";

/** What differs between databases. `name` and `literal` take a user's text; the rest take SQL. */
export interface Dialect {
  name: (text: string) => string;
  literal: (text: string) => string;
  /** Any single value as text. */
  text: (value: string) => string;
  /** An array, an object or JSON text, as JSON text. */
  json: (value: string) => string;
  /** Text without case or outer spaces. */
  folded: (text: string) => string;
  /** A number in a form that FLOOR leaves missing if it is missing. */
  number: (value: string) => string;
  leftJoin: string;
  /** Without WITH, a subquery is written out wherever it is used. */
  hasWith: boolean;
  /** Makes the query fail if the table has any of these columns. */
  forbid(table: string[], columns: string[], dialect: Dialect): { join: string; test: string };
}

const doubled = (mark: string) => (text: string) =>
  mark + text.replaceAll(mark, mark + mark) + mark;

const backslashed = (mark: string) => (text: string) =>
  mark + text.replaceAll("\\", "\\\\").replaceAll(mark, `\\${mark}`) + mark;

const castTo = (type: string) => (value: string) => `CAST(${value} AS ${type})`;

const common: Dialect = {
  name: doubled('"'),
  literal: backslashed("'"),
  text: castTo("STRING"),
  json: castTo("STRING"),
  folded: (text) => `LOWER(TRIM(${text}))`,
  number: (value) => value,
  leftJoin: "LEFT JOIN",
  hasWith: true,
  // A name that both sides of a join have is ambiguous, which is an error.
  forbid: (_, columns, { name }) => ({
    join: `CROSS JOIN (SELECT ${columns.map((column) => `0 AS ${name(column)}`).join(", ")}) AS unread`,
    test: `${columns.map(name).join(" + ")} = 0`,
  }),
};

const DIALECTS: Record<DialectName, Dialect> = {
  postgres: {
    ...common,
    // With E, a backslash means the same whatever standard_conforming_strings is.
    literal: (text) =>
      (text.includes("\\") ? "E" : "") + doubled("'")(text.replaceAll("\\", "\\\\")),
    text: castTo("TEXT"),
    json: (value) => `TO_JSONB(${value}) #>> '{}'`,
  },
  clickhouse: {
    ...common,
    name: backslashed("`"),
    text: (value) => `toString(${value})`,
    json: (value) => `toString(${value})`,
    folded: (text) => `lowerUTF8(replaceRegexpAll(${text}, '^ +| +$', ''))`,
    leftJoin: "ANY LEFT JOIN",
    hasWith: false,
    forbid(table, columns, { literal }) {
      const database = table.length > 1 ? literal(table.at(-2)!) : "currentDatabase()";
      const has = (column: string) =>
        `hasColumnInTable(${database}, ${literal(table.at(-1)!)}, ${literal(column)})`;
      return { join: "", test: `throwIf(${columns.map(has).join("\n  OR ")}) = 0` };
    },
  },
  bigquery: {
    ...common,
    name: backslashed("`"),
    json: (value) => `NULLIF(FORMAT('%t', ${value}), 'NULL')`,
  },
  snowflake: {
    ...common,
    // A name that was created without quotes is stored in capitals.
    name: (text) => common.name(/^[a-z_][a-z\d_$]*$/.test(text) ? text.toUpperCase() : text),
  },
  spark: {
    ...common,
    // The spark-sql shell cuts a script into statements without regard to backticks.
    name: (text) => doubled("`")(quotable(text, /['";\\]|--|\/\*/)),
    number: (value) => `NANVL(${value}, NULL)`,
  },
};

/** Control characters have no safe spelling everywhere, and Spark fills in ${…} even within quotes. */
const UNQUOTABLE = /[\p{Cc}\u2028\u2029]|\$\{/u;

export function dialectNamed(named: DialectName): Dialect {
  const { name, literal, ...rest } = DIALECTS[named];
  return {
    ...rest,
    name: (text) => name(quotable(text)),
    literal: (text) => literal(quotable(text)),
  };
}

function quotable(text: string, unsafe = UNQUOTABLE): string {
  const [found] = unsafe.exec(text) ?? [];
  if (found === undefined) return text;
  const problem = `${quote(text)} cannot be written safely in a query, as it holds ${quote(found)}.`;
  throw new InputError(problem, "Make a view that does without it.");
}
