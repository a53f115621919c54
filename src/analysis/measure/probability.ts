import type { Scale } from "../../model/scale.js";
import type { Binning } from "../../stats/bins.js";
import { BrierLosses, brierParts } from "../../stats/brier.js";
import { calibrationLine } from "../../stats/calibration-line.js";
import { complement } from "../../stats/clusters.js";
import {
  expectedCalibrationError,
  maximumCalibrationError,
  reliabilityBins,
} from "../../stats/ece.js";
import { type Estimate, type Interval, type Missing, mapInterval } from "../../stats/estimate.js";
import type { Forecasts } from "../../stats/forecasts.js";
import { LogLosses } from "../../stats/log-loss.js";
import { smoothCalibrationError } from "../../stats/smooth-ece.js";
import type { Ece, Metrics } from "../report/types.js";
import { classForecasts, type Questions } from "./questions.js";
import { reasons } from "./reasons.js";

/** Why figures that need probabilities are withheld on this scale. */
export function whyNoProbabilities(scale: Scale): Missing {
  if (scale.rankedByConfidence) return reasons.onlyConfidence;
  if (scale.kind === "rating") return reasons.rating;
  return scale.kind === "verdict" ? reasons.noProbabilities : reasons.noTerms;
}

export function eceOf(forecasts: Forecasts, binning: Binning): Interval & { floor: number } {
  return expectedCalibrationError(forecasts, reliabilityBins(forecasts, binning));
}

/** A distribution's score is a second probability, with a calibration of its own. */
export function separatePass({ group, pass, main }: Questions): Forecasts | null {
  return group.answers.distribution && main?.of === "top-answer" ? pass : null;
}

/** The figures that need stated probabilities; none where there are none. */
export function probabilityMetrics(questions: Questions, binning: Binning): Partial<Metrics> {
  const { group, main, top } = questions;
  if (!main) return {};
  const { forecasts } = main;
  const bins = reliabilityBins(forecasts, binning);
  const ece = expectedCalibrationError(forecasts, bins);
  const eceFor = (other: Forecasts | null, otherwise: Missing): Ece => {
    if (!other) return otherwise;
    return other === forecasts ? ece : eceOf(other, binning);
  };
  const line = calibrationLine(forecasts);
  return {
    ece,
    mce: maximumCalibrationError(bins),
    smoothEce: smoothCalibrationError(forecasts),
    topLabelEce: eceFor(top, reasons.noDistribution),
    passEce: eceFor(
      main.of === "pass" ? forecasts : separatePass(questions),
      group.scale.passing ? reasons.noDistribution : reasons.noPass,
    ),
    slope: line?.slope ?? reasons.noFit,
    intercept: line?.intercept ?? reasons.noFit,
    ...(group.answers.distribution && main.of === "top-answer"
      ? distributionScores(questions, binning)
      : eventScores(forecasts, main.of === "top-answer" ? 2 : 1)),
  };
}

/** @param classes 2 sums Brier over "the answer" and "any other", to match a distribution's range. */
function eventScores(forecasts: Forecasts, classes: 1 | 2): Partial<Metrics> {
  const { clusters, probability, outcome } = forecasts;
  const logLosses = new LogLosses(clusters)
    .add(probability, outcome)
    .add(complement(probability), complement(outcome));
  return {
    classwiseEce: reasons.noDistribution,
    ...brierMetrics(new BrierLosses(clusters).add(forecasts), classes),
    logLoss: logLosses.summary(),
  };
}

function distributionScores(questions: Questions, binning: Binning): Partial<Metrics> {
  const terms = questions.terms!;
  const brierLosses = new BrierLosses(questions.clusters);
  const logLosses = new LogLosses(questions.clusters);
  const classwiseEce = { value: 0, low: 0, high: 0 };
  for (let index = 0; index < terms.classes.length; index++) {
    const forecasts = classForecasts(questions, terms, index);
    brierLosses.add(forecasts);
    logLosses.add(forecasts.probability, forecasts.outcome);
    const ece = eceOf(forecasts, binning);
    for (const end of ["value", "low", "high"] as const) {
      classwiseEce[end] += ece[end] / terms.classes.length;
    }
  }
  return { classwiseEce, ...brierMetrics(brierLosses, 1), logLoss: logLosses.summary() };
}

function brierMetrics(losses: BrierLosses, times: number): Record<string, Estimate> {
  const { skill, ...parts } = brierParts(losses);
  const scaled = Object.entries(parts).map(
    ([name, part]) => [name, mapInterval(part, (x) => x * times)] as const,
  );
  return { ...Object.fromEntries(scaled), brierSkill: skill ?? reasons.oneOutcome };
}
