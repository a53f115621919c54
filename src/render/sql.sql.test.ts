import { beforeAll, describe, expect, test } from "vitest";
import { report } from "../analysis/report/report.js";
import type { SqlOptions } from "../model/options/sql.js";
import { seededRandom } from "../stats/random.js";
import { readBack, saved } from "../testing/containers.js";
import { type Database, databases } from "../testing/databases.js";
import { findings } from "../testing/same-report.js";
import { sql } from "./sql.js";
import { dialectNamed } from "./sql-dialects.js";

type Row = Record<string, string | number | null>;

interface Case {
  rows: Row[];
  options?: SqlOptions;
  /** The most rows that the count table may have. */
  longest?: number;
}

const random = seededRandom(1);
const draw = (chance: number) => (random() < chance ? 1 : 0);
const tenths = () => Math.round(random() * 10) / 10;
const AWKWARD = String.raw`it's a "\' ${"`"}); DROP TABLE t; --`;

/** Simulated answers of a calibrated grader. `vary` gives each item's rows. */
function simulate(vary: (row: Row, at: number) => Row | Row[], score = tenths): Row[] {
  return Array.from({ length: 600 }, (_, at) => {
    const probability = score();
    const row = {
      item: `i${at >> 1}`,
      check: at % 2 ? "scope" : "plan",
      grader: "kestrel",
      version: "1.10",
      probability,
      label: draw(probability),
    };
    return vary(row, at);
  }).flat();
}

const listed = (rows: Row[], options: SqlOptions = {}) => ({
  rows,
  options: { columns: Object.keys(rows[0]!), ...options },
});

const CASES: Record<string, Case> = {
  plain: { rows: simulate((row) => row), longest: 44 },
  full_floats: { rows: simulate((row) => row, random) },
  failures_and_unlabelled: {
    rows: simulate((row) => ({
      ...row,
      probability: draw(0.1) ? null : row.probability!,
      label: draw(0.3) ? null : row.label!,
    })),
    longest: 72,
  },
  versions_that_share_labels: {
    rows: simulate((row, at) => [
      row,
      { ...row, version: "1.1", probability: tenths(), label: at % 10 ? row.label! : null },
    ]),
    longest: 88 + 120,
  },
  repeats: listed(
    simulate((row, at) =>
      (at % 3 ? [1] : [1, 2, 3]).map((run) => ({
        ...row,
        run,
        probability: run === 3 ? tenths() : row.probability!,
      })),
    ),
  ),
  raters: listed(
    simulate((row, at) =>
      (at % 3 ? ["a"] : ["a", "b"]).map((rater) => ({
        ...row,
        rater,
        label: draw(Number(row.probability)),
      })),
    ),
  ),
  counts_without_items: {
    ...listed(
      simulate(({ probability, label }, at) => ({
        grader: "kestrel",
        prob: probability!,
        truth: label!,
        count: 1 + (at % 4),
      })),
    ),
    longest: 22,
  },
  distributions: listed(
    simulate(({ probability, ...row }) => ({
      ...row,
      label: row.label ? "b" : "a",
      probs: JSON.stringify({ a: 1 - Number(probability), b: probability, c: 0 }),
    })),
  ),
  awkward_names: listed(
    simulate(({ item, probability, label }, at) => ({
      item: `${item}/${at}`,
      "select `it`": probability!,
      from: label!,
      env: at % 3 ? AWKWARD : "test",
      area: at % 2 ? "é" : "b",
    })),
    {
      map: { probability: "select `it`", label: "from" },
      set: { grader: AWKWARD, check: "x" },
      where: { env: AWKWARD },
      by: "area",
    },
  ),
};

const SAMPLED = simulate((row) => {
  const rate = Number(row.probability) < 0.5 ? 1 : 0.25;
  return { ...row, sample_rate: rate, label: draw(rate) ? row.label! : null };
});
const EDGES = [0, 0.0004, 0.1 + 0.2, 0.3004, 0.8996, 0.9, 1, null].map((probability) => ({
  probability,
  label: 1,
}));

function create(table: string, rows: Row[], { dialect, types, storage }: Database): string[] {
  const { name, literal } = dialectNamed(dialect);
  const typeOf = (column: string) =>
    rows.some((row) => typeof row[column] === "string") ? types.text : types.number;
  const columns = Object.keys(rows[0]!);
  const cell = (value: Row[string] = null) =>
    typeof value === "string" ? literal(value) : value === null ? "NULL" : value.toExponential();
  return [
    `CREATE TABLE ${table} (${columns.map((column) => `${name(column)} ${typeOf(column)}`).join()}) ${storage}`,
    `INSERT INTO ${table} VALUES ${rows.map((row) => `(${columns.map((column) => cell(row[column])).join()})`).join()}`,
  ];
}

for (const database of databases) {
  describe.skipIf(database.absent)(database.dialect, () => {
    const all: Record<string, Case> = {
      ...CASES,
      sampled: listed(SAMPLED),
      sampled_unlisted: { rows: SAMPLED },
      edges: listed(EDGES, { decimals: 3 }),
    };
    let results: Map<string, Buffer | Error>;
    const countsOf = (table: string) => {
      const result = results.get(table)!;
      if (result instanceof Error) throw result;
      return saved("counts", result);
    };

    beforeAll(async () => {
      const tables = Object.entries(all);
      const statements = tables.flatMap(([table, { rows }]) => create(table, rows, database));
      const queries = tables.map(
        ([table, { options }]) => sql(table, { ...options, dialect: database.dialect }).query,
      );
      const found = await database.run(statements, queries);
      results = new Map(tables.map(([table], at) => [table, found[at]!]));
    });

    test.each(Object.entries(CASES))(
      "%s: the counts give the report of the rows",
      async (table, { rows, options, longest }) => {
        const counts = countsOf(table);
        const { columns: _, ...reading } = options ?? {};
        expect(findings(await report(counts, { by: reading.by }))).toEqual(
          findings(await report(rows, reading)),
        );
        expect((await readBack(counts)).rows.length).toBeLessThanOrEqual(longest ?? rows.length);
      },
    );

    test("sample rates weigh the counts as they do the rows", async () => {
      const metrics = async (input: string | Row[]) =>
        (await report(input)).groups.map((group) => ({ metrics: group.metrics }));
      const [counted, whole] = [await metrics(countsOf("sampled")), await metrics(SAMPLED)];
      expect(findings({ groups: counted } as never)).toEqual(findings({ groups: whole } as never));
    });

    test("a sample rate that the query would leave out makes it fail", () => {
      expect(() => countsOf("sampled_unlisted")).toThrow(/ambiguous|throwIf/i);
    });

    test("--decimals moves no value over an edge, and none to 0 or 1", async () => {
      const { rows } = await readBack(countsOf("edges"));
      const values = rows.map(({ probability }) => (probability === "" ? -1 : Number(probability)));
      expect(values.sort((a, b) => a - b)).toEqual([-1, 0, 0.0005, 0.3, 0.3005, 0.8995, 0.9, 1]);
    });
  });
}
