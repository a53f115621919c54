import { expect, test } from "vitest";
import { exportRows } from "../../testing/export-rows.js";

const rowsOf = (...metrics: object[]) => {
  const testCases = metrics.map((one, order) => ({ name: "t", order, metricsData: [one] }));
  return exportRows([{ testRunData: { testCases } }]).rows;
};

test.each([
  ["Faithfulness", false, 0.2],
  ["Bias", true, 0.8],
  ["Bias", false, 0.2],
  ["My own risk", true, 0.8],
  ["Toxicity", undefined, 0.8],
])("%s scoring 0.2 with success %s rates %d, higher being better", (name, success, rating) => {
  expect(rowsOf({ name, score: 0.2, threshold: 0.5, success })).toMatchObject([{ rating }]);
});

test("an error is a failure whatever its score, and cases with one name stay apart", () => {
  const rows = rowsOf({ name: "m", score: 0, error: "timeout" }, { name: "m", score: 0 });
  expect(rows.map(({ item, error, rating }) => [item, error ?? rating])).toEqual([
    ["t#0", "timeout"],
    ["t#1", 0],
  ]);
});
