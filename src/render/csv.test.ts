import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readBack, saved } from "../testing/containers.js";
import { toCsv } from "./csv.js";

test("formulas are guarded, and signed numbers are not", () => {
  const cells = ["=1+1", "@SUM(A1)", "-2+3", " =A1", "\tx", "-0.5", -0.5, "it's", null, { a: 1 }];
  const [, written] = parse(
    toCsv(
      cells.map((_, at) => `c${at}`),
      [cells],
    ),
  );
  expect(written).toEqual([
    "'=1+1",
    "'@SUM(A1)",
    "'-2+3",
    "' =A1",
    "'\tx",
    "-0.5",
    "-0.5",
    "it's",
    "",
    '{"a":1}',
  ]);
});

test("any text reads back unchanged", async () => {
  const cell = fc.string({
    unit: fc.constantFrom(..."'=-+@\"1a,;|#: \t\r\n\u00A0\uFEFFé".split("")),
    maxLength: 6,
  });
  const property = fc.asyncProperty(
    fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 5 }),
    async (pairs) => {
      const rows = pairs.map(([item, note]) => ({ item, "=note": note, p: "0.5" }));
      const text = toCsv(["item", "=note", "p"], rows.map(Object.values));
      expect((await readBack(saved("t.csv", text))).rows).toEqual(rows);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
