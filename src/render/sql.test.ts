import { expect, test } from "vitest";
import type { SqlOptions } from "../model/options/sql.js";
import { calibrant } from "../testing/cli.js";
import { sql } from "./sql.js";

const TEXT = "a'b\"c`d\\";

test.each([
  ["postgres", '"a\'b""c`d\\"', "E'a''b\"c`d\\\\'", '"evals"."Runs"'],
  ["clickhouse", "`a'b\"c\\`d\\\\`", "'a\\'b\"c`d\\\\'", "`evals`.`Runs`"],
  ["bigquery", "`a'b\"c\\`d\\\\`", "'a\\'b\"c`d\\\\'", "`evals`.`Runs`"],
  ["snowflake", '"a\'b""c`d\\"', "'a\\'b\"c`d\\\\'", '"EVALS"."Runs"'],
] as const)("%s: names and values stay text", (dialect, name, literal, table) => {
  const { query } = sql("evals.Runs", {
    dialect,
    map: { probability: TEXT },
    set: { check: TEXT },
  });
  for (const part of [name, literal, `FROM ${table}`]) expect(query).toContain(part);
});

test("columns are recognised as in a file, and a name that says more is kept", () => {
  const { columns } = sql("t", {
    columns: "id,model,top,p_top,truth,cost,trace",
    map: { predicted: "top" },
  });
  expect(columns.toSorted()).toEqual(["count", "id", "model", "p_top", "predicted", "truth"]);
});

test("a column per class comes with the flag that reads it", () => {
  const { warnings } = sql("t", { map: { probabilities: "low,high" } });
  expect(warnings.map(({ message }) => message)).toEqual([
    "Read the counts with --map probabilities=low,high.",
  ]);
});

test.each<[SqlOptions, RegExp]>([
  [{ map: { probability: "out.p" } }, /cannot follow the path "out.p"/],
  [{ columns: "item,label" }, /No column holds the grader's answer/],
  [{ columns: "p,label", map: { check: "rule" } }, /no column "rule"/],
  [{ columns: "p,label", where: { env: "prod" } }, /no column "env"/],
  [{ map: { label: "ann,bo" } }, /one row for each label/],
  [{ map: { "owl:probability": "p" } }, /one query for each grader/],
  [{ dialect: "spark", map: { probability: "it's" } }, /cannot be written safely/],
  [{ set: { check: "a\nb" } }, /cannot be written safely/],
  [{ set: { check: "${env:HOME}" } }, /cannot be written safely/],
])("%j is refused", (options, message) => {
  expect(() => sql("t", options)).toThrow(message);
});

test("the command prints the query alone", async () => {
  const run = await calibrant(["sql", "t", "--dialect", "PostgreSQL"]);
  expect(run).toEqual({ status: 0, stdout: sql("t").query, stderr: "" });
  expect((await calibrant(["sql"])).status).toBe(2);
});
