import fc from "fast-check";
import { expect, test } from "vitest";
import { count, decimal, exactScore, listOf, percent, points, shorten } from "./format.js";

test.each([
  [0, "0%"],
  [0.0004, "<0.1%"],
  [0.043, "4.3%"],
  [0.05, "5%"],
  [0.434, "43%"],
  [0.996, "99.6%"],
  [0.9996, ">99.9%"],
  [1 - 2 ** -53, "100%"],
  [-0.25, "-25%"],
])("percent(%f) is %s", (share, text) => {
  expect(percent(share)).toBe(text);
});

test("counts are grouped, and a shared item keeps its fraction", () => {
  expect([999, 1234567890123, 1234.5, 1 / 3].map(count)).toEqual([
    "999",
    "1,234,567,890,123",
    "1,234.5",
    "0.3",
  ]);
});

test("a figure that rounds to zero has no sign", () => {
  expect([decimal(-0.001), points(0.0001), points(0.031), points(-0.02)]).toEqual([
    "0.00",
    "0.0",
    "+3.1",
    "-2.0",
  ]);
});

test("a line reads back as the same number", () => {
  expect(exactScore(0.9)).toBe("0.90");
  fc.assert(
    fc.property(
      fc.double({ min: 0, max: 100, noNaN: true }),
      (line) => Number(exactScore(line)) === line,
    ),
  );
});

test("a long list says how many it leaves out", () => {
  expect(listOf(["a"])).toBe("a");
  expect(listOf(["a", "b", "c", "d"], 2)).toBe("a, b and 2 more");
});

test("a long name keeps its end, and no half of a character", () => {
  expect(shorten(`${"x".repeat(200)}-17`)).toMatch(/^x+…x+-17$/);
  for (const most of [10, 11, 12, 13]) expect(shorten("😀".repeat(50), most)).toMatch(/^😀+…😀+$/u);
});
