import { expect, test } from "vitest";
import { proximity, scoreConfidence } from "../../model/distribution.js";
import { calibrant, calibrantJson } from "../../testing/cli.js";
import { explain } from "./explain.js";

test.each([
  [[0.1, 0.2, 0.7], 0.7, 0, 1.6, 0.4],
  [[0.2, 0.1, 0.7], 0.7, -2, 1.5, 0.25],
  [[0.9, 0.08, 0.02], 0.9, -8, 0.12, 0.82],
  [[0.2, 0.7, 0.1], 0.7, -6, 0.9, 0.55],
  [[0.7, 0.2, 0.1], 0.7, -8, 0.4, 0.4],
  [[0.02, 0.08, 0.9], 0.9, 0, 1.88, 0.82],
])(
  "%j has exactly its worked values",
  (distribution, progress, proximity, expected, confidence) => {
    expect(explain(distribution)).toMatchObject({ progress, proximity, expected, confidence });
  },
);

test("on a tie the higher level goes first, and the lowest is the mode, float noise or not", () => {
  for (const low of [0.3, 0.1 + 0.2, Math.fround(0.3)]) expect(proximity([low, 0.3, 0.4])).toBe(0);
  expect(proximity([1 / 3 + 1e-16, 1 / 3, 1 / 3])).toBe(0);
  expect(scoreConfidence([0.1, 0.45, 0.4500000000000001])).toBeCloseTo(0.175, 9);
});

test("tiny probabilities keep their order", () => {
  expect(proximity([1e-20, 1e-30, 1])).toBe(-2);
});

test.each([2, 5, 40])("a reversed order of %i levels has proximity -n(n² - 1)/3", (n) => {
  const falling = Array.from({ length: n }, (_, level) => (2 * (n - level)) / (n * (n + 1)));
  expect(explain(falling).proximity).toBe((-n * (n * n - 1)) / 3);
});

test("a rounded distribution is made to sum to 1, and logits go through a softmax", () => {
  expect(explain([0.33, 0.33, 0.33])).toMatchObject({ expected: 1, proximity: 0 });
  expect(
    explain([0, Math.log(9)], { numbers: "logits", temperature: 2 }).probabilities[1],
  ).toBeCloseTo(0.75, 12);
});

test.each([
  [[0.5, 0.2], /sum to 0.7/],
  [[1.2, -0.2], /from 0 to 1/],
  [["a", "1"], /from 0 to 1/],
  [[10, 20, 70], /--numbers percent/],
  [[1], /are not 2 to/],
])("%j is refused", (distribution, message) => {
  expect(() => explain(distribution)).toThrow(message);
});

test("the command takes operands, a pasted list and negative logits", async () => {
  const expected = explain([0.1, 0.2, 0.7]);
  for (const operands of [
    ["0.1", "0.2", "0.7"],
    ["[0.1,", "0.2,", "0.7]"],
  ]) {
    expect(await calibrantJson(["explain", ...operands])).toEqual(expected);
  }
  expect(await calibrantJson(["explain", "-1", "-1", "--numbers", "logits"])).toMatchObject({
    progress: 0.5,
  });
  expect((await calibrant(["explain"])).status).toBe(2);
});
