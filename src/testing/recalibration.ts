import { logit, sigmoid } from "../stats/logit.js";
import { seededRandom } from "../stats/random.js";

/** Labelled answers whose true chance is known, from a grader that multiplies its logits. */
export function stretchedRows(items: number, stretch: number, prefix = "a") {
  const random = seededRandom(items + prefix.charCodeAt(0));
  return Array.from({ length: items }, (_, index) => {
    const chance = 0.02 + 0.96 * random();
    return {
      item: `${prefix}${index}`,
      grader: "kestrel",
      version: "2.0",
      probability: Math.round(100 * sigmoid(stretch * logit(chance))) / 100,
      label: random() < chance ? "yes" : "no",
    };
  });
}
