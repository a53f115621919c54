import type { Binning } from "../../stats/bins.js";
import { type CalibrationTest, testCalibration } from "../../stats/calibration-test.js";
import { unweightedTotal } from "../../stats/clusters.js";
import { rulesOutDistortions } from "../../stats/distortions.js";
import { type Estimate, Z95 } from "../../stats/estimate.js";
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
  const curves = pass ? 2 : 1;
  const calibration: Calibration = {
    curve: reliabilityOf(main.of, main.forecasts, settings),
    passCurve: pass && reliabilityOf("pass", pass, settings),
    pValue: Math.min(1, curves * Math.min(mainTest.pValue, passTest?.pValue ?? 1)),
    worst: "curve",
  };

  const isFault = (test: CalibrationTest, ...sizes: Estimate[]) =>
    curves * test.pValue < RISK &&
    sizes.some((size) => size.value! >= NEGLIGIBLE_ECE) &&
    questions.clusters.size >= FEWEST_TO_FAULT;
  const mainFault = isFault(mainTest, metrics.ece, metrics.smoothEce);
  const passFault = passTest !== null && isFault(passTest, metrics.passEce);
  const passIsWorse = passTest !== null && passTest.pValue < mainTest.pValue;
  // A fault that matters outranks a surer one that does not.
  if (mainFault === passFault ? passIsWorse : passFault) calibration.worst = "passCurve";
  if (passFault && calibration.worst === "passCurve") {
    return { verdict: eventFault(passTest, true), calibration };
  }
  if (mainFault) {
    const eventPasses = main.of === "pass" || questions.group.scale.passing?.[0] !== "no";
    const verdict =
      main.of === "top-answer" ? topAnswerFault(mainTest) : eventFault(mainTest, eventPasses);
    return { verdict, calibration };
  }
  // Finding no fault is not enough: on few labels, most faults would go unfound.
  const shown =
    enoughLabels(questions) &&
    rulesOutDistortions(main.forecasts) &&
    (pass === null || rulesOutDistortions(pass));
  return { verdict: shown ? "calibrated" : "too-few-labels", calibration };
}

function eventFault({ shift, sharpness }: CalibrationTest, eventPasses: boolean): Verdict {
  if (Math.abs(sharpness) > Math.abs(shift)) return confidenceFault(sharpness);
  return shift < 0 === eventPasses ? "too-lenient" : "too-strict";
}

/** Among many options a top probability is often under a half, where too low is also too extreme. */
function topAnswerFault({ shift, sharpness }: CalibrationTest): Verdict {
  const shiftDecides = Math.abs(shift) > Math.min(Z95, Math.abs(sharpness));
  return confidenceFault(shiftDecides ? shift : sharpness);
}

function confidenceFault(lean: number): Verdict {
  return lean < 0 ? "over-confident" : "under-confident";
}

function enoughLabels({ clusters, pass }: Questions): boolean {
  if (clusters.size < FEWEST_TO_CLEAR) return false;
  if (!pass) return true;
  // With hardly a bad item labelled, nothing is known of the scores that matter most.
  const good = unweightedTotal(clusters, pass.outcome);
  return Math.min(good, clusters.size - good) >= FEWEST_OF_EACH_OUTCOME;
}
