import type { Curve } from "../../model/curve.js";
import type { Binning } from "../../stats/bins.js";
import { missing } from "../../stats/estimate.js";
import { meanSums } from "../../stats/mean.js";
import { eceOf } from "../measure/probability.js";
import { reliabilityOf } from "../measure/reliability.js";
import { type Contest, without } from "./choose.js";
import { FOLDS } from "./parts.js";
import type { Predictions, Task } from "./task.js";
import type { Figures, Fit } from "./types.js";

const RAW = missing("the grader's numbers are not probabilities");
const UNCHANGED = missing("the probabilities are left alone");
const TOO_FEW = missing("too few labels to hold any out");
const ALONE: Curve[] = Array.from({ length: FOLDS.length + 1 }, () => ({ method: "none" }));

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
  contest: Contest,
  curve: Curve,
  settings: Settings,
): Pick<Fit, "before" | "after" | "gain"> {
  const { task } = contest;
  const stated = task.methods.includes("none") ? task.predict(ALONE) : null;
  const before = stated ? figuresOf(task, stated, settings) : RAW;
  if (curve.method === "none") return { before, after: UNCHANGED, gain: UNCHANGED };
  if (!canHoldOut(task)) return { before, after: TOO_FEW, gain: TOO_FEW };
  const repaired = task.predict([...FOLDS.map((fold) => contest.curveFrom(without(fold))), curve]);
  const after = figuresOf(task, repaired, settings);
  if (!stated) return { before, after, gain: RAW };
  const gains = stated.logLoss.map((loss, at) => loss - repaired.logLoss[at]!);
  const widest = gains.reduce((most, gain) => Math.max(most, Math.abs(gain)), 0);
  return {
    before,
    after,
    gain: meanSums(stated.forecasts.clusters, gains).meanInterval(-widest, widest),
  };
}

function figuresOf(
  task: Task,
  { forecasts, logLoss, brier }: Predictions,
  settings: Settings,
): Figures {
  const { clusters } = forecasts;
  return {
    ece: eceOf(forecasts, settings),
    brier: meanSums(clusters, brier).meanInterval(0, task.worstBrier),
    logLoss: meanSums(clusters, logLoss).meanInterval(0, task.worstLoss),
    curve: reliabilityOf(task.of === "distribution" ? "top-answer" : task.of, forecasts, settings),
  };
}
