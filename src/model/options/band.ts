import { amount, oneOf, share, strictShare, withDefault } from "./option.js";

/** What a band must promise, and how labels were drawn. Each can be set per check. */
export const bandOptions = {
  maxFalsePass: withDefault(strictShare("of the items passed, the most that may be bad"), 0.05),
  maxFalseFail: withDefault(strictShare("of the items failed, the most that may be good"), 0.2),
  maxMissed: withDefault(share("of the labelled bad items, the most that may pass"), 0.5),
  confidenceLevel: withDefault(strictShare("how sure each promise must be"), 0.95),
  costFalsePass: withDefault(amount("REVIEWS", "what a wrong pass costs, in reviews"), 10),
  costFalseFail: withDefault(amount("REVIEWS", "what a wrong fail costs, in reviews"), 3),
  sampled: oneOf(["random", "by-score"], "how items were chosen for labelling, if no rates say"),
};
