import { directedTest, ROUNDING } from "./calibration-test.js";
import { Forecasts } from "./forecasts.js";
import { logit, sigmoid } from "./logit.js";

/** True logit = `times` × stated logit + `plus`: the odds, or their logarithm, doubled or halved. */
const DISTORTIONS = [
  { times: 1, plus: Math.LN2 },
  { times: 1, plus: -Math.LN2 },
  { times: 2, plus: 0 },
  { times: 0.5, plus: 0 },
  // A stated 1.00 may hide any logit, so being right there is no proof against the halving of others.
  { times: 0.5, plus: 0, sparesEnds: true },
];
/** A distortion that moves these probabilities by less than this, on average, does not matter. */
const HARMLESS = 0.03;
const Z_ONE_SIDED_95 = 1.6448536269514722;

/** Whether the outcomes reject, each at 95%, every distortion of the probabilities that matters. */
export function rulesOutDistortions(given: Forecasts): boolean {
  const { tally, clusters, outcome } = given.condensed();
  const { score, yes, no, cellOf } = tally;
  const logits = score.map((probability) => logit(probability, ROUNDING));
  const byObservation = (byCell: Float64Array) => {
    const values = new Float64Array(cellOf.length);
    for (let at = 0; at < values.length; at++) values[at] = byCell[cellOf[at]!]!;
    return values;
  };
  return DISTORTIONS.every(({ times, plus, sparesEnds }) => {
    const rivalLogits = logits.map((stated, cell) =>
      sparesEnds && isAtEnd(score[cell]!) ? stated : times * stated + plus,
    );
    const distorted = rivalLogits.map(sigmoid);
    let moved = 0;
    for (let cell = 0; cell < score.length; cell++) {
      moved += (yes[cell]! + no[cell]!) * Math.abs(distorted[cell]! - score[cell]!);
    }
    if (moved / clusters.totalMass < HARMLESS) return true;
    const rival = new Forecasts(clusters, byObservation(distorted), outcome);
    const towardsStated = logits.map((stated, cell) => stated - rivalLogits[cell]!);
    return directedTest(rival, byObservation(towardsStated), 0).z > Z_ONE_SIDED_95;
  });
}

function isAtEnd(probability: number): boolean {
  return probability < ROUNDING || probability > 1 - ROUNDING;
}
