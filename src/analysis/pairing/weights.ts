import type { LabelWeights } from "../sampling/types.js";
import { type Match, selectWeights } from "./match.js";

/**
 * One set of weights for the items that two groups share. Labels are taken to come from the older
 * grader's band. Labels that look chosen by either grader's score would favour the other, so
 * without known rates they must look random to both.
 */
export function sharedWeights(
  before: LabelWeights,
  after: LabelWeights,
  match: Match,
): LabelWeights {
  const { method } = before.sampling;
  const followsAfter =
    method === "biased"
      ? after.sampling.method === "rates"
      : method !== "rates" && method !== "by-score" && after.weight === null;
  return followsAfter ? selectWeights(after, match.after) : selectWeights(before, match.before);
}
