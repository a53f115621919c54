import { ROUNDING } from "./calibration-test.js";
import type { Forecasts } from "./forecasts.js";
import { logit, sigmoid } from "./logit.js";

/** True logit = `times` × stated logit + `plus`: the odds, or their logarithm, doubled or halved. */
const DISTORTIONS = [
  { times: 1, plus: Math.LN2 },
  { times: 1, plus: -Math.LN2 },
  { times: 2, plus: 0 },
  { times: 0.5, plus: 0 },
];
/** A distortion that moves these probabilities by less than this, on average, does not matter. */
const HARMLESS = 0.03;
const Z_ONE_SIDED_95 = 1.6448536269514722;

/** Whether the outcomes reject, each at 95%, every distortion of the probabilities that matters. */
export function rulesOutDistortions(forecasts: Forecasts): boolean {
  const { tally, clusters, varianceLeft } = forecasts.condensed();
  const { score, yes, no } = tally;
  const logits = score.map((probability) => logit(probability, ROUNDING));
  const weightPerTrial = (clusters.totalMass / clusters.effectiveSize) * varianceLeft;
  return DISTORTIONS.every(({ times, plus }) => {
    let [moved, lean, variance] = [0, 0, 0];
    for (let cell = 0; cell < score.length; cell++) {
      const distortedLogit = times * logits[cell]! + plus;
      const distorted = sigmoid(distortedLogit);
      const towardsStated = logits[cell]! - distortedLogit;
      const mass = yes[cell]! + no[cell]!;
      moved += mass * Math.abs(distorted - score[cell]!);
      lean += towardsStated * (yes[cell]! - mass * distorted);
      variance += mass * towardsStated ** 2 * distorted * (1 - distorted);
    }
    const harmless = moved / clusters.totalMass < HARMLESS;
    return harmless || lean > Z_ONE_SIDED_95 * Math.sqrt(variance * weightPerTrial);
  });
}
