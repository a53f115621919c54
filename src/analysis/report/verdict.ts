import type { Binning } from "../../stats/bins.js";
import { type CalibrationTest, testCalibration } from "../../stats/calibration-test.js";
import { rulesOutDistortions } from "../../stats/distortions.js";
import { unweightedTotal } from "../../stats/clusters.js";
import { separatePass } from "../measure/probability.js";
import type { Questions } from "../measure/questions.js";
import { reliabilityOf } from "../measure/reliability.js";
import type { Calibration, Metrics, Verdict } from "./types.js";

const RISK = 0.05;
/** Rounding to two decimals can cause this much, which enough labels would always detect. */
const NEGLIGIBLE_ECE = 0.005;
const FEWEST_TO_FAULT = 10;
const FEWEST_TO_CLEAR = 50;
const FEWEST_OF_EACH_OUTCOME = 5;

/** The reliability curves, the test of them, and what it comes to in one word. */
export function judgeCalibration(
  questions: Questions,
  metrics: Metrics,
  settings: Binning & { seed: number },
): { verdict: Verdict; calibration: Calibration | null } {
  const { main } = questions;
  if (!main) return { verdict: "not-measured", calibration: null };
  const pass = separatePass(questions);
  const mainTest = testCalibration(main.forecasts);
  const passTest = pass && testCalibration(pass);
  const passIsWorse = passTest !== null && passTest.pValue < mainTest.pValue;
  const worst = passIsWorse ? passTest : mainTest;
  const pValue = Math.min(1, worst.pValue * (pass ? 2 : 1));
  const calibration: Calibration = {
    curve: reliabilityOf(main.of, main.forecasts, settings),
    passCurve: pass && reliabilityOf("pass", pass, settings),
    pValue,
    worst: passIsWorse ? "passCurve" : "curve",
  };

  const sizes = passIsWorse ? [metrics.passEce] : [metrics.ece, metrics.smoothEce];
  const matters = sizes.some((size) => size.value! >= NEGLIGIBLE_ECE);
  if (pValue < RISK && matters && questions.clusters.size >= FEWEST_TO_FAULT) {
    const yesFails = questions.group.scale.passing?.[0] === "no";
    const of = passIsWorse ? "pass" : main.of;
    return { verdict: direction(worst, of === "yes" && yesFails ? "fail" : of), calibration };
  }
  // Finding no fault is not enough: on few labels, most faults would go unfound.
  const shown = enoughLabels(questions) && rulesOutDistortions(main.forecasts);
  return { verdict: shown ? "calibrated" : "too-few-labels", calibration };
}

/** @param of The event that the probabilities are of. */
function direction(test: CalibrationTest, of: "yes" | "pass" | "fail" | "top-answer"): Verdict {
  if (Math.abs(test.sharpness) > Math.abs(test.shift)) {
    return test.sharpness < 0 ? "over-confident" : "under-confident";
  }
  const overstated = test.shift < 0;
  if (of === "top-answer") return overstated ? "over-confident" : "under-confident";
  return overstated === (of !== "fail") ? "too-lenient" : "too-strict";
}

function enoughLabels({ clusters, pass }: Questions): boolean {
  if (clusters.size < FEWEST_TO_CLEAR) return false;
  if (!pass) return true;
  // With hardly a bad item labelled, nothing is known of the scores that matter most.
  const good = unweightedTotal(clusters, pass.outcome);
  return Math.min(good, clusters.size - good) >= FEWEST_OF_EACH_OUTCOME;
}
