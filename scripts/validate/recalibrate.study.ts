import { recalibrate } from "../../src/analysis/recalibrate/recalibrate.js";
import { applyCurve, type Curve } from "../../src/model/curve.js";
import { logit, sigmoid } from "../../src/stats/logit.js";
import { hashText, seededRandom } from "../../src/stats/random.js";
import {
  drawSample,
  graders,
  graderWith,
  type PopulationCell,
  population,
  type SimulatedGrader,
} from "./graders.js";
import type { Finding, Study } from "./study.js";

const SAMPLES = 400;
const SIZES = [100, 300, 1000];
const STUDIED = [
  ...graders.filter(({ name }) =>
    ["calibrated", "over-confident", "under-confident", "3% bad", "five repeats"].includes(name),
  ),
  graderWith("too-lenient", { state: (chance) => sigmoid(logit(chance) + 1), calibrated: false }),
];

/** In the whole population: the mean distance from the true chance, and the Brier score. */
function truthOf(cells: PopulationCell[], curve: Curve) {
  let [error, brier] = [0, 0];
  for (const { score, good, bad } of cells) {
    const stated = applyCurve(curve, score);
    error += Math.abs(good - stated * (good + bad));
    brier += good * (1 - stated) ** 2 + bad * stated ** 2;
  }
  return { error, brier };
}

async function* findings(
  grader: SimulatedGrader,
  items: number,
  samples: number,
): AsyncIterable<Finding> {
  const setting = `${grader.name}, ${items} items`;
  const random = seededRandom(hashText(`recalibrate ${setting}`));
  const cells = population(grader);
  const raw = truthOf(cells, { method: "none" });
  let [alone, error, covered, optimism] = [0, 0, 0, 0];
  for (let sample = 0; sample < samples; sample++) {
    const { groups, maps } = await recalibrate(drawSample(grader, items, random));
    const truth = maps[0] ? truthOf(cells, maps[0].curve) : raw;
    const fit = groups[0]!;
    error += truth.error / samples;
    if (fit.method === null || "reason" in fit.after) {
      alone++;
      continue;
    }
    const { value, low, high } = fit.after.brier;
    covered += Number(low <= truth.brier && truth.brier <= high);
    optimism += truth.brier - value;
  }
  yield {
    setting,
    measure: "left alone",
    value: alone / samples,
    ...(grader.calibrated && { atLeast: 0.9 }),
  };
  if (grader.calibrated) return;
  const promised = grader.name === "over-confident" && items === 1000;
  yield {
    setting,
    measure: "true error removed",
    value: 1 - error / raw.error,
    ...(promised && { atLeast: 0.7 }),
  };
  const mapped = samples - alone;
  if (mapped === 0) return;
  yield {
    setting,
    measure: "held-out Brier covers the map's",
    value: covered / mapped,
    atLeast: 0.92,
    samples: mapped,
  };
  yield { setting, measure: "held-out Brier flatters by", value: optimism / mapped };
}

export const study: Study = async function* (effort) {
  for (const grader of STUDIED) {
    for (const items of SIZES) yield* findings(grader, items, Math.ceil(SAMPLES * effort));
  }
};
