import { expect, test } from "vitest";
import { choiceConfidence, scoreConfidence, topProbabilityOf } from "./distribution.js";

// The worked examples in Jev's documentation, and the same formula on a tie.
test.each([
  [[0, 0.57, 0.43], 0.355],
  [[0, 0.5, 0.5], 0.25],
  [[0.5, 0, 0.5], 0],
  [[0, 0.95, 0.05], 0.925],
  [[0.52, 0.39, 0.09], 0.145],
  [[0.86, 0.14, 0, 0, 0], 0.883],
  [[0.1, 0.45, 0.45], 0.175],
])("Score confidence of %j is %f", (distribution, confidence) => {
  expect(scoreConfidence(distribution)).toBeCloseTo(confidence, 3);
});

test.each([
  [0.6, 3, 0.4],
  [0.88, 3, 0.82],
  [0.81, 2, 0.62],
])("a top probability of %f among %i options has confidence %f", (top, options, confidence) => {
  expect(choiceConfidence(top, options)).toBe(confidence);
  expect(topProbabilityOf(confidence, options)).toBe(top);
});
