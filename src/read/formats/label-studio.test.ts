import { expect, test } from "vitest";
import { exportRows } from "../../testing/export-rows.js";

const AS_LABELS = { role: "labels" } as const;
const chose = (choice: string, more = {}) => ({
  type: "choices",
  from_name: "ok",
  value: { choices: [choice] },
  ...more,
});
const task = (annotations: object[], predictions: unknown[] = []) => ({
  id: 7,
  data: { id: "mine" },
  annotations,
  predictions,
});

test("each rater gives a label, but not by cancelling or by leaving a suggestion as it was", () => {
  const { rows, skipped } = exportRows(
    [
      task([
        { completed_by: 1, result: [chose("yes")] },
        {
          completed_by: { id: 2 },
          result: [{ type: "rating", from_name: "n", value: { rating: 4 } }],
        },
        { completed_by: 3, result: [chose("no")], was_cancelled: true },
        { completed_by: 4, result: [chose("no", { origin: "prediction" })] },
        { completed_by: 5, result: [chose("no", { value: { choices: ["a", "b"] } })] },
      ]),
    ],
    AS_LABELS,
  );
  expect(rows).toMatchObject([
    { item: "mine", check: "ok", label: "yes", rater: 1 },
    { item: "mine", check: "n", label: 4, rater: 2 },
  ]);
  expect(skipped).toHaveLength(3);
});

test("the ground truth outranks other annotations", () => {
  const annotations = [{ result: [chose("yes")] }, { result: [chose("no")], ground_truth: true }];
  expect(exportRows([task(annotations)], AS_LABELS).rows).toMatchObject([{ label: "no" }]);
});

test("a prediction's score is of its answer, and a prediction is never a label", () => {
  const predicted = task([], [{ model_version: "v1", score: 0.9, result: [chose("no")] }, 12]);
  expect(exportRows([predicted]).rows).toMatchObject([
    { version: "v1", predicted: "no", probability: 0.9 },
  ]);
  expect(exportRows([predicted], AS_LABELS).rows).toEqual([]);
});
