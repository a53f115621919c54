import { InputError } from "../../model/errors.js";
import { jsonOption } from "../../model/options/common.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type SqlOptions, sqlOptions } from "../../model/options/sql.js";
import { sql } from "../../render/sql.js";
import { type Command, EXIT } from "../command.js";
import { printResult } from "../messages.js";
import { printAnnotations, toJson } from "../output.js";

const EXAMPLE = "calibrant sql evals.predictions --dialect bigquery --map probability=score";

export const command: Command<SqlOptions> = {
  summary: "Print the query that reduces a warehouse table to counts",
  details:
    "It connects to nothing. Run the query yourself, save its rows as CSV, and give that file to `calibrant report`.",
  operands: "TABLE",
  options: { ...sqlOptions, ...jsonOption },
  example: EXAMPLE,
  async run([table, ...others], options) {
    if (table === undefined || others.length > 0) {
      throw new InputError("This command takes one table's name.", `For example: ${EXAMPLE}`);
    }
    const result = sql(table, options);
    printAnnotations(result);
    printResult(resolveOptions(jsonOption, options).json ? toJson(result) : result.query);
    return EXIT.fine;
  },
};
