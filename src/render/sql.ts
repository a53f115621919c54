import { InputError, quote, type Warning } from "../model/errors.js";
import { resolveOptions } from "../model/options/resolve.js";
import { type DialectName, type SqlOptions, sqlOptions } from "../model/options/sql.js";
import { dialectNamed } from "./sql-dialects.js";
import { planQuery } from "./sql-plan.js";
import { countQuery } from "./sql-query.js";

export interface SqlResult {
  dialect: DialectName;
  /** One statement without a closing semicolon, so that it can go inside another. */
  query: string;
  /** The count table's columns. */
  columns: string[];
  warnings: Warning[];
}

/**
 * The query that reduces a table of predictions to a count table, which `report` reads as it
 * would the rows.
 *
 * @param table Such as `predictions` or `evals.predictions`.
 */
export function sql(table: string, options: SqlOptions = {}): SqlResult {
  const settings = resolveOptions(sqlOptions, options);
  const parts = typeof table === "string" ? table.split(".") : [""];
  if (parts.includes("")) {
    throw new InputError(
      `The table's name is ${quote(table)}.`,
      "Name one, such as evals.predictions.",
    );
  }
  const plan = planQuery(table, settings, options);
  const { dialect, decimals } = settings;
  const query = countQuery({ ...plan, table: parts, dialect: dialectNamed(dialect), decimals });
  const names = plan.outputs.filter(({ field }) => field !== "count").map(({ name }) => name);
  const warnings = plan.flags.map((flag) => ({
    code: "map-needed",
    message: `Read the counts with ${flag}.`,
  }));
  return { dialect, query, columns: [...names, "count"], warnings };
}
