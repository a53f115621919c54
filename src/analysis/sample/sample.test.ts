import { expect, test } from "vitest";
import { graded } from "../../testing/graded.js";
import { sample } from "./sample.js";
import type { SheetRow } from "./types.js";

const pool = graded([100, 0.03, null], [300, 0.6, null], [2600, 0.99, null]);
const indexOf = ({ item }: SheetRow) => Number(item.slice(1));

function labelled(rows: typeof pool, sheet: SheetRow[]) {
  const rates = new Map(sheet.map((row) => [row.item, row.sample_rate]));
  return rows.map((row) => {
    const rate = rates.get(row.item as string);
    return rate === undefined ? row : { ...row, label: 1, sample_rate: rate };
  });
}

test("it picks exactly so many, with more than their share of low scores, in any row order", async () => {
  const { items } = await sample(pool, { size: 200 });
  expect(new Set(items.map(indexOf)).size).toBe(200);
  expect(items.filter((row) => indexOf(row) < 100).length).toBeGreaterThan(25);
  expect((await sample(pool.toReversed(), { size: 200 })).items).toEqual(items);
});

test("over many seeds, the weights add up to the items in each range", async () => {
  const small = graded([20, 0.03, null], [180, 0.99, null]);
  const totals = [0, 0];
  for (let seed = 0; seed < 300; seed++) {
    for (const row of (await sample(small, { size: 30, seed })).items) {
      totals[Number(indexOf(row) >= 20)]! += 1 / row.sample_rate / 300;
    }
  }
  expect(totals[0]! / 20).toBeCloseTo(1, 1);
  expect(totals[1]! / 180).toBeCloseTo(1, 1);
});

test("two rounds give the items and rates of one larger round", async () => {
  const first = await sample(pool, { size: 50 });
  const second = await sample(labelled(pool, first.items), { size: 150 });
  const sorted = (rows: SheetRow[]) => rows.toSorted((a, b) => indexOf(a) - indexOf(b));
  const whole = await sample(pool, { size: 200 });
  expect(sorted([...second.items, ...second.raised])).toEqual(sorted(whole.items));
});

test("after labels drawn some other way, the two chances are joined", async () => {
  const rows = graded([100, 0.9, 1, { sample_rate: 0.1 }], [900, 0.9, null]);
  const { items, raised } = await sample(rows, { size: 300 });
  expect(new Set([...items, ...raised].map((row) => row.sample_rate)).size).toBe(1);
  expect(items[0]!.sample_rate).toBeCloseTo(0.4, 1);
});

test("asked for more than there are, it takes them all", async () => {
  const { items } = await sample(graded([3, 0.9, null], [1, null, null], [2, 0.2, 0]));
  expect(items.map((row) => row.sample_rate)).toEqual([1, 1, 1, 1]);
});

test("it needs named items, and one grader per check", async () => {
  await expect(sample([{ probability: 0.5 }])).rejects.toThrow("--map item=");
  const two = graded([1, 0.5, null, { grader: "a" }], [1, 0.5, null, { grader: "b" }]);
  await expect(sample(two)).rejects.toThrow("--where grader=b");
});
