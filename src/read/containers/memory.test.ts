import { expect, test } from "vitest";
import { readBack } from "../../testing/containers.js";
import { openInput } from "../open.js";

test("typed columns are not copied", async () => {
  const p = Float64Array.of(0.1, 0.9);
  const found = [];
  for await (const batch of openInput({ p }, {}, "answers"))
    found.push(...(await batch.read(["p", "q"])));
  expect(found[0]).toBe(p);
  expect(found[1]).toBeUndefined();
});

test("narrow floats and wide integers become the numbers meant", async () => {
  const { rows } = await readBack({ p: Float32Array.of(0.3), label: BigInt64Array.of(1n) });
  expect(rows).toEqual([{ p: 0.3, label: 1 }]);
});

test("a stream's rows are numbered across batches", async () => {
  async function* rows() {
    for (let p = 0; p < 1500; p++) yield { p };
  }
  const read = await readBack(rows());
  expect([read.rows.length, read.rows[1499], read.places[1499]]).toEqual([
    1500,
    { p: 1499 },
    "rows, row 1500",
  ]);
});

test.each<[unknown, RegExp]>([
  [[], /no rows/],
  [{}, /no rows/],
  [[0.5], /row 1: 0.5 is not a row/],
  [undefined, /The input is undefined/],
  [Promise.resolve([]), /The input is a promise/],
  [{ p: [1, 0], label: [1] }, /"label" has 1 values/],
])("%o is refused", async (input, message) => {
  await expect(readBack(input as never)).rejects.toThrow(message);
});
