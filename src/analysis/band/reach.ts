import type { Scale } from "../../model/scale.js";
import { middleScore } from "../../model/score.js";
import { type Claim, certifiedReach, type Steps } from "../../stats/certify.js";
import { type Ladder, stepOf } from "./ladder.js";

// The first tests are spread over this part of the items that the grader itself puts on a side.
const FAVOURED_SHARE = 0.45;

/** The loosest step that the tests certify; -1 for none. No label is read in planning them. */
export function reachOf(ladder: Ladder, claim: Claim, scale: Scale, scores: Float64Array): number {
  const ownSide = stepOf(ladder.side, middleScore(scale, scores), scores);
  const onOwnSide = (sample: Steps) =>
    ownSide < 0 ? 0 : sample.trials(Math.min(ownSide, sample.length - 1));
  // A sample that stops short with few labels would only stand in the way of a larger one.
  const sizes = ladder.samples.map(onOwnSide);
  let reach = -1;
  for (const sample of ladder.samples.slice(sizes.indexOf(Math.max(...sizes)))) {
    reach = certifiedReach(sample, claim, FAVOURED_SHARE * onOwnSide(sample), reach + 1);
    if (reach < sample.length - 1) break;
  }
  return reach;
}
