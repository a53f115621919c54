import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { convert } from "../../analysis/convert.js";
import { readDataset } from "../../read/dataset.js";
import { parquet, saved } from "../../testing/containers.js";

test.each([
  ["probability,rating", "0.5,", ",3", "another kind of answer"],
  ["item,probability,count", "a,0.5,2", "a,0.6,3", "a count of 2 on one row and 3"],
  ["item,probability,count", "a,0.5,9e15", "b,0.6,9e15", "add up to more than"],
  ["probability,label,sample_rate", "0.5,1,0.1", "0.6,1,0", "a sample_rate of 0"],
  ["probability,label,sample_rate", "0.5,1,0.1", "0.6,1,1e-300", "a sample_rate of 1e-300"],
  ["probability,cost_usd", "0.5,1", "0.6,1e308", "not a number from 0 to"],
  ["probability,grader", "0.5,kestrel", "0.6,", "has no grader"],
  ["probability,check", "0.5,scope", "0.6,", "has no check"],
  ["probability,grader", "0.5,kestrel", "0.6,kestrel.", "differs from"],
  ["probability,check", "0.5,scope", "0.6,ｓｃｏｐｅ", "differs from"],
])("under %s, after %s, the row %s is refused by its line", async (header, good, bad, cause) => {
  const file = saved("a.csv", `${header}\n${good}\n\n${bad}\n`);
  await expect(convert(file)).rejects.toThrow(new RegExp(`a\\.csv, line 4: .*${cause}`));
});

test("a grader's own account of a failure is kept", async () => {
  const { rows } = await convert([
    { item: "a", probability: 0.5, error: false },
    { item: "b", probability: 0, error: "rate limit" },
    { item: "c", probability: null, error: false },
  ]);
  expect(rows.map(({ error }) => error)).toEqual([null, "rate limit", "no answer"]);
});

test("a cell merged down several rows is the value of each", async () => {
  const sheet = [
    [{ value: "Results", columnSpan: 3 }, null, null],
    ["item", "check", "probability"],
    ["a", { value: "scope", rowSpan: 2 }, 0.1],
    ["b", null, 0.2],
    ["c", "tone", 0.3],
  ];
  const sheets = [
    { sheet: "Notes", data: [["None"]] },
    { sheet: "Data", data: sheet },
  ];
  const { rows } = await convert(saved("a.xlsx", await writeWorkbook(sheets).toBuffer()));
  expect(rows.map(({ check }) => check)).toEqual(["scope", "scope", "tone"]);
});

test("no damaged byte in a Parquet page stalls the reader", async () => {
  const sound = parquet({ probability: ["DOUBLE", [0.1, null, 0.9]] });
  for (let at = 4; at < 40; at++) {
    for (const byte of [0, sound[at]! ^ 16]) {
      const outcome = await convert(saved("a.parquet", sound.with(at, byte))).then(
        ({ reading }) => reading.rowsRead,
        (error: Error) => error.name,
      );
      expect([3, "InputError"]).toContain(outcome);
    }
  }
});

test.each([
  [
    ["fair", "poor"],
    [1, 0],
  ],
  [
    [null, null],
    [Number.NaN, Number.NaN],
  ],
])("a pass-or-fail judge is read on a check with levels, with labels %j", async (label, passes) => {
  const checks = { default: { levels: ["poor", "fair", "good"], pass: "fair" } };
  const { groups } = await readDataset(
    { item: ["a", "a2"], predicted: ["pass", "fail"], label },
    { checks },
  );
  const { items, answers } = groups[0]!;
  expect([...items.passShare]).toEqual([...answers.score].map((score) => passes[1 - score]));
});
