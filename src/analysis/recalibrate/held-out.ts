import type { Curve } from "../../model/curve.js";
import type { Binning } from "../../stats/bins.js";
import { Z95 } from "../../stats/estimate.js";
import { meanSums } from "../../stats/mean.js";
import { normalQuantile } from "../../stats/normal.js";
import { eceOf } from "../measure/probability.js";
import { reasons } from "../measure/reasons.js";
import { reliabilityOf } from "../measure/reliability.js";
import { type CrossValidation, without } from "./choose.js";
import { FOLDS } from "./parts.js";
import type { Predictions, Task } from "./task.js";
import type { Figures, Fit } from "./types.js";

const ALONE: Curve[] = Array.from({ length: FOLDS.length + 1 }, () => ({ method: "none" }));

/**
 * A map that only just won is shown for the samples that favour it. If that is one in five, a 99%
 * interval still covers in 95% of them.
 */
const Z_CLOSE_CALL = normalQuantile(0.995);

type Settings = Binning & { seed: number };

/** Whether two folds can be held out, as the nested rounds do, and leave something to fit. */
export function canHoldOut({ foldMass }: Task): boolean {
  return foldMass.filter((mass) => mass > 0).length > 2;
}

/**
 * Before and after. The reserved items are scored by the map itself, and each fold by a map whose
 * method was also chosen without it, so that trying five methods flatters nothing.
 */
export function heldOut(
  validation: CrossValidation,
  curve: Curve,
  settings: Settings,
): Pick<Fit, "before" | "after" | "gain"> {
  const { task } = validation;
  const stated = task.methods.includes("none") ? task.predict(ALONE) : null;
  const before = stated ? figuresOf(task, stated, settings) : reasons.rawScores;
  if (curve.method === "none") return { before, after: reasons.leftAlone, gain: reasons.leftAlone };
  if (!canHoldOut(task)) return { before, after: reasons.noneHeldOut, gain: reasons.noneHeldOut };
  // The figures are of a map, so no fold may stand for it with none.
  const maps = task.methods.filter((method) => method !== "none");
  const curves = FOLDS.map((fold) => validation.curveFrom(without(fold), maps));
  const repaired = task.predict([...curves, curve]);
  if (!stated)
    return { before, after: figuresOf(task, repaired, settings), gain: reasons.rawScores };
  const gains = stated.logLoss.map((loss, at) => loss - repaired.logLoss[at]!);
  const widest = gains.reduce((most, gain) => Math.max(most, Math.abs(gain)), 0);
  const sums = meanSums(stated.forecasts.clusters, gains);
  const gainAt = (z: number) => sums.meanInterval(-widest, widest, z);
  const z = validation.forced === null && gainAt(Z_CLOSE_CALL).low <= 0 ? Z_CLOSE_CALL : Z95;
  return { before, after: figuresOf(task, repaired, settings, z), gain: gainAt(z) };
}

function figuresOf(
  task: Task,
  { forecasts, logLoss, brier }: Predictions,
  settings: Settings,
  z = Z95,
): Figures {
  const { clusters } = forecasts;
  return {
    ece: eceOf(forecasts, settings),
    brier: meanSums(clusters, brier).meanInterval(0, task.worstBrier, z),
    logLoss: meanSums(clusters, logLoss).meanInterval(0, task.worstLoss, z),
    curve: reliabilityOf(task.of === "distribution" ? "top-answer" : task.of, forecasts, settings),
  };
}
