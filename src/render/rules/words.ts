import type { SearchPolicy } from "../../analysis/rules/types.js";
import type { Measure } from "../../model/rules.js";

export const RULE_TITLES: Record<SearchPolicy, string> = {
  expected: "Expected level",
  top: "Top level",
  "kg-rag": "KG-RAG",
  progress: "Progress",
  proximity: "Proximity",
  confidence: "Confidence",
  widening: "Widening",
};

/** As it stands within a sentence. */
export function ruleName(rule: SearchPolicy): string {
  if (rule === "top") return "the top level’s probability";
  return rule === "kg-rag" ? RULE_TITLES[rule] : RULE_TITLES[rule].toLowerCase();
}

/** What each measure answers, in the order in which they are shown. */
export const QUESTIONS: [Measure, string][] = [
  ["progress", "How likely is the likeliest level? Being sure of failure scores high too."],
  ["proximity", "Are higher levels the likelier ones? 0 is a perfect order; sizes are ignored."],
  ["expected", "How far along is it on average, counting levels from 0? This is Jev’s Score."],
  ["confidence", "How closely does the answer gather on one level? Not the chance of being right."],
  ["top", "How likely is the highest level?"],
];

/** Two answers that lean to success, and one that is sure of failure. */
export const EXAMPLES = [
  { name: "A", probabilities: [0.1, 0.2, 0.7] },
  { name: "B", probabilities: [0.2, 0.1, 0.7] },
  { name: "C", probabilities: [0.9, 0.08, 0.02] },
];

/** Up to three decimals, with a true minus sign. */
export function figure(value: number, digits = 3): string {
  return String(Number(value.toFixed(digits))).replace("-", "−");
}

export function distributionText(probabilities: readonly number[]): string {
  return probabilities.map((probability) => figure(probability)).join(", ");
}
