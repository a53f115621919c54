import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { convert } from "../analysis/convert.js";
import { toCsv } from "../render/csv.js";
import { scratch } from "../testing/cli.js";
import { essence } from "../testing/dataset.js";
import { readDataset } from "./dataset.js";

type Row = Record<string, unknown>;

const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { freq: 4 });
const probability = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);
const yesNo = fc.constantFrom("yes", "No", "1", "fail");
const option = fc.constantFrom("x", "y", "=z");
const distribution = fc.constantFrom([0.33, 0.33, 0.33], [0.1, 0.2, 0.7], [1, 0, 0]);

const KINDS = {
  binary: { probability: maybe(probability), label: maybe(yesNo) },
  inverted: { probability: maybe(probability), label: maybe(yesNo) },
  ordinal: {
    probabilities: maybe(distribution),
    label: maybe(fc.oneof(option, fc.constant("pass"))),
  },
  categorical: { probabilities: maybe(distribution), label: maybe(option) },
  top: { predicted: option, probability, label: maybe(option) },
  stated: { predicted: yesNo, probability, label: maybe(yesNo) },
  ranked: { predicted: yesNo, confidence: probability, label: maybe(yesNo) },
  rating: { rating: fc.integer({ min: 1, max: 5 }), label: maybe(fc.integer({ min: 1, max: 5 })) },
};
const classes = ["x", "y", "=z"];
const options = {
  checks: {
    inverted: { pass: "no" },
    ordinal: { levels: classes, pass: "y" },
    categorical: { options: classes },
    top: { options: classes, pass: "x" },
    stated: { probabilityIs: "predicted" },
    rating: { pass: 4 },
  },
};

const row = fc.oneof(
  ...Object.entries(KINDS).map(([check, fields]) =>
    fc.record<Row>({
      item: maybe(fc.constantFrom("a", "b", "-c")),
      check: fc.constant(check),
      grader: fc.constantFrom("kestrel", "owl"),
      run: fc.constantFrom(null, 1, 2),
      sample_rate: fc.constantFrom(null, 0.5),
      ...fields,
    }),
  ),
);

/** Rows of every kind. No rater appears twice, since only then may file order matter. */
const table = fc
  .array(fc.tuple(row, fc.boolean()), { minLength: 1, maxLength: 60, size: "max" })
  .map((rows) =>
    rows.map(([cells, signed], at): Row => ({ ...cells, rater: signed ? `r${at}` : null })),
  );

function csvFile(name: string, rows: Row[]): string {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const text = toCsv(
    columns,
    rows.map((cells) => columns.map((column) => cells[column])),
  );
  return join(scratch({ [name]: text }), name);
}

test("any order of rows, in memory or in a file, gives the same dataset", async () => {
  const shuffled = table.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })),
  );
  await fc.assert(
    fc.asyncProperty(shuffled, async ([rows, others]) => {
      const dataset = await readDataset(rows, options);
      const again = await readDataset(csvFile("rows.csv", others), options);
      expect(essence(again)).toEqual(essence(dataset));
      expect([again.warnings, again.reading.setAside]).toEqual([
        dataset.warnings,
        dataset.reading.setAside,
      ]);
    }),
  );
});

test("rows read are rows used and rows set aside", async () => {
  const spoilt = fc.array(
    fc.constantFrom<Row>(
      {},
      { label: "maybe" },
      { probability: 2 },
      { count: 0 },
      { grader: null },
    ),
  );
  await fc.assert(
    fc.asyncProperty(table, spoilt, async (rows, faults) => {
      const given = [
        { check: "binary", grader: "kestrel", probability: 0.5 },
        ...rows.map((cells, at) => ({ ...cells, ...faults[at] })),
      ];
      const { reading } = await readDataset(given, {
        ...options,
        skipInvalid: true,
        where: ["run!=2"],
      });
      const setAside = reading.setAside.reduce((sum, { rows: count }) => sum + count, 0);
      expect([reading.rowsRead, reading.rowsUsed + setAside]).toEqual([given.length, given.length]);
    }),
  );
});

test("a converted table reads back, with no options, to the same answers and labels", async () => {
  const signed = table.map((rows) => rows.map((cells, at) => ({ ...cells, rater: `r${at}` })));
  await fc.assert(
    fc.asyncProperty(fc.oneof(table, signed), async (rows) => {
      const again = await readDataset(csvFile("standard.csv", (await convert(rows, options)).rows));
      expect(essence(again)).toEqual(essence(await readDataset(rows, options)));
    }),
  );
});

test("every layout gives the same dataset", async () => {
  const cell = fc.record({ first: probability, second: probability, ann: yesNo, bo: maybe(yesNo) });
  await fc.assert(
    fc.asyncProperty(fc.array(cell, { minLength: 1 }), async (cells) => {
      const wide = cells.map((values, at) => ({ item: `i${at}`, ...values }));
      const long = (per: string) =>
        wide.flatMap((values) =>
          (["first", "second"] as const).flatMap((name) =>
            (["ann", "bo"] as const).map((rater) => ({
              item: values.item,
              [per]: name,
              probability: values[name],
              rater,
              label: values[rater],
            })),
          ),
        );
      const same = async (per: string, ...given: Parameters<typeof readDataset>) =>
        expect(essence(await readDataset(...given))).toEqual(essence(await readDataset(long(per))));
      const map = { probability: "first,second" };
      await same("grader", wide, { map: { ...map, label: "ann,bo" }, columnPer: "grader" });
      await same("grader", wide, {
        map,
        labels: csvFile("labels.csv", wide),
        labelMap: { label: "ann,bo" },
      });
      await same("grader", wide, {
        map: ["first:probability=first", "second:probability=second", "label=ann,bo"],
      });
      const byCheck = wide.flatMap(({ item, ann, bo }) => [
        { item, rater: "ann", first: ann, second: ann },
        { item, rater: "bo", first: bo, second: bo },
      ]);
      await same("check", wide, {
        map,
        columnPer: "check",
        labels: csvFile("labels.csv", byCheck),
      });
      const byClass = long("grader").map(({ probability: yes, ...rest }) => ({
        ...rest,
        p_yes: yes,
        p_no: 1 - yes,
      }));
      await same("grader", byClass);
    }),
    { numRuns: 25 },
  );
});
