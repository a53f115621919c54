import { expect, test } from "vitest";
import { report } from "../../analysis/report/report.js";
import { seededRandom } from "../../stats/random.js";
import { trialData } from "./trial-data.js";
import { moveLine, startingLines, type TrialData, trialInWords } from "./trial.js";
import { axisOf } from "./zones-shapes.js";

// 100 items: 10 at 0.1, 30 at 0.5, 55 at 0.9, and 5 failures.
const data: TrialData = {
  domain: [0, 1],
  items: 100,
  lines: [
    { name: "fail", line: 0.2 },
    { name: "pass", line: 0.9 },
  ],
  cells: [
    [0.1, 1, 9, 0],
    [0.5, 10, 10, 10],
    [0.9, 49, 1, 5],
  ],
};

test("a score on the pass line passes, and failures stay in review", () => {
  expect(trialInWords(data, startingLines(data))).toEqual([
    "Fail below 0.50: 10% of items; 1 of 10 labels disagree (10%).",
    "Pass from 0.90: 55% of items; 1 of 50 labels disagree (2%), passing 5% of bad items.",
    "Review: 35% of items.",
  ]);
});

test("a line pushes the other along instead of crossing it", () => {
  const lines = moveLine(startingLines(data), { name: "pass", cell: 0 });
  expect(trialInWords(data, lines)[0]).toBe("Fail none.");
  expect(trialInWords(data, lines)[2]).toBe("Review: 5% of items.");
});

test("rates are weighted where labels stand for different numbers of items", () => {
  const weighted: TrialData = {
    domain: [0, 1],
    items: 30,
    lines: [{ name: "accept", line: 0.5 }],
    cells: [
      [0.5, 5, 5, 0, 5, 5],
      [0.9, 2, 0, 18, 20, 0],
    ],
  };
  expect(trialInWords(weighted, startingLines(weighted))[0]).toBe(
    "Accept from 0.50: 100% of items; 5 of 12 labels disagree (17% after weighting).",
  );
});

test("every line on offer has exactly the items below it that the page counts", async () => {
  const random = seededRandom(1);
  const scores = Array.from({ length: 1000 }, random);
  const rows = scores.map((probability) => ({
    probability,
    label: Number(random() < probability),
  }));
  const group = (await report(rows)).groups[0]!;
  let counted = 0;
  for (const [line, good, bad] of trialData(group, axisOf(group)).cells) {
    expect(scores.filter((score) => score < line)).toHaveLength(counted);
    counted += good + bad;
  }
  expect(counted).toBe(1000);
});
