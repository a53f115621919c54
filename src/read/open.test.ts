import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { report } from "../analysis/report/report.js";
import { toCsv } from "../render/csv.js";
import { calibrant } from "../testing/cli.js";
import { parquet, saved, workbook, zip } from "../testing/containers.js";
import type { Input } from "./input.js";

const COLUMNS = ["item", "check", "grader", "version", "probability", "label"] as const;

type Row = Record<(typeof COLUMNS)[number], string | number | boolean | null>;

const dataset = fc
  .array(
    fc.record({
      check: fc.constantFrom("scope", '=a, "b"; é'),
      version: fc.constantFrom("1.10", "1.1"),
      probability: fc.option(
        fc.nat(1000).map((count) => count / 1000),
        { freq: 10 },
      ),
      label: fc.option(fc.boolean()),
    }),
    { minLength: 1, maxLength: 60, size: "max" },
  )
  .map((rows) => rows.map((row, at): Row => ({ item: `-i${at}`, grader: "kestrel", ...row })));

async function everyContainer(rows: Row[]): Promise<Record<string, Input>> {
  const cells = rows.map((row) => COLUMNS.map((column) => row[column]));
  const column = (name: keyof Row) => rows.map((row) => row[name]);
  const columns = Object.fromEntries(COLUMNS.map((name) => [name, column(name)]));
  const csv = toCsv(COLUMNS, cells);
  const lines = rows.map((row) => JSON.stringify(row)).join("\r\n");
  const european = (cell: unknown) =>
    typeof cell === "number"
      ? String(cell).replace(".", ",")
      : `"${String((cell as string | null) ?? "").replaceAll('"', '""')}"`;
  const separated = (mark: string) =>
    ["Results", "", ...[COLUMNS, ...cells].map((row) => row.map(european).join(mark))].join("\r\n");
  const texts = Object.fromEntries(
    COLUMNS.slice(0, 4).map((name) => [name, ["STRING", column(name)]]),
  );
  const half = rows.length >> 1;
  const files = {
    "t.csv": csv,
    "t.csv.gz": gzipSync(csv),
    "t.zip": zip([["t.csv", csv]]),
    "european.csv": `\uFEFF${separated(";")}`,
    "utf16.txt": Buffer.from(`\uFEFF${separated("\t")}`, "utf16le"),
    "t.jsonl": lines,
    "t.json": JSON.stringify(rows),
    "columns.json": JSON.stringify(columns),
    "nested.json": JSON.stringify(
      { data: { first: rows.slice(0, half), second: rows.slice(half) } },
      null,
      1,
    ),
    "t.parquet": parquet(
      {
        ...texts,
        probability: ["FLOAT", column("probability")],
        label: ["BOOLEAN", column("label")],
      },
      16,
    ),
    "t.xlsx": await workbook({ Data: [[...COLUMNS], ...cells] }),
  };
  return {
    ...Object.fromEntries(
      Object.entries(files).map(([name, content]) => [name, saved(name, content)]),
    ),
    columns,
    frame: { columns: [...COLUMNS], values: cells },
    iterable: new Set(rows),
    stream: (async function* () {
      yield* rows;
    })(),
  };
}

test("one dataset gives one result, in every container and row order", async () => {
  const shuffled = dataset.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })),
  );
  const property = fc.asyncProperty(shuffled, async ([rows, reordered]) => {
    const { groups } = await report(rows);
    for (const [container, input] of Object.entries(await everyContainer(reordered))) {
      const result = await report(input);
      expect(result.groups, container).toEqual(groups);
      expect(result.reading.rowsRead, container).toBe(rows.length);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test.each([
  ["CSV", "probability,label\n0.9,1\n0.2,0\n"],
  ["gzipped JSON Lines", gzipSync('{"probability":0.9,"label":1}\n{"probability":0.2,"label":0}')],
  ["Parquet", parquet({ probability: ["DOUBLE", [0.9, 0.2]], label: ["INT32", [1, 0]] })],
])("%s is read from standard input", async (_, input) => {
  const { stdout } = await calibrant(["report", "--json"], { input });
  // (0.1² + 0.2²) / 2
  expect(JSON.parse(stdout).groups[0].metrics.brier.value).toBeCloseTo(0.025, 12);
});
