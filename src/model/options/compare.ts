import { amount, type Given, strictShare, text, texts, toggle, withDefault } from "./option.js";
import { reportOptions } from "./report.js";
import type { PerCheck } from "./resolve.js";

/** How much worse a candidate may be. Each can be set per check. */
export const marginOptions = {
  margin: withDefault(strictShare("the most agreement that a switch may lose"), 0.03),
  missedMargin: withDefault(
    strictShare("the most that the share of bad items missed may rise"),
    0.15,
  ),
  reviewCost: amount("USD", "the price of one review, to give the whole cost per 1,000 items"),
};

export const compareOptions = {
  baseline: text("NAME", "what to compare against: a grader, a version, or grader@version"),
  candidate: texts("NAME", "a grader or version that may replace it (default: all others)"),
  ...marginOptions,
  subset: toggle("the candidate was run on a random part of the items, on purpose"),
  ...reportOptions,
};

type Settings = Given<typeof compareOptions>;

export type CompareOptions = Settings & PerCheck<Settings>;
