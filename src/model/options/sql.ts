import { type Given, names, oneOf, whole, withDefault } from "./option.js";
import { readOptions } from "./read.js";

const { map, set, where, by } = readOptions;

const DIALECT_NAMES = ["postgres", "clickhouse", "bigquery", "snowflake", "spark"] as const;

export type DialectName = (typeof DIALECT_NAMES)[number];

const dialect = oneOf(DIALECT_NAMES, "the database that will run the query");

export const sqlOptions = {
  dialect: withDefault(
    {
      ...dialect,
      parse: (given) =>
        dialect.parse(String(given).toLowerCase().replace("postgresql", "postgres")),
    },
    "postgres",
  ),
  columns: names(
    "A,B,C",
    "the table's columns, if not item, check, grader, version, probability, label",
  ),
  decimals: whole(
    1,
    5,
    "merge probabilities that agree to this many decimals, for a shorter table",
  ),
  map: { ...map, help: "read a field from this column" },
  set,
  where,
  by,
};

export type SqlOptions = Given<typeof sqlOptions>;
