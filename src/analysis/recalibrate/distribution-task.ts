import { applyTemperature, clippedLog, type Curve } from "../../model/curve.js";
import { answerAt } from "../../model/dataset.js";
import { squaredError } from "../../stats/brier.js";
import { perObservation } from "../../stats/clusters.js";
import { Forecasts } from "../../stats/forecasts.js";
import { fitTemperature, temperatureLoss } from "../../stats/temperature.js";
import { valuesOf } from "../measure/observations.js";
import type { Questions } from "../measure/questions.js";
import { labelShare } from "../measure/terms.js";
import { FOLDS, type Parted } from "./parts.js";
import { clipFor, type Predictions, type Task } from "./task.js";

/** Whole distributions against labels that name a class, for which there is one temperature. */
export function distributionTask(parted: Parted, questions: Questions): Task {
  const { clusters, part, group, row } = parted;
  const { items, labels } = group;
  const distribution = group.answers.distribution!;
  const classes = group.scale.classes.length;
  const clip = clipFor(distribution);
  const logs = new Float64Array(row.length * classes);
  for (let at = 0; at < row.length; at++) {
    for (let index = 0; index < classes; index++) {
      logs[at * classes + index] = clippedLog(distribution[row[at]! * classes + index]!, clip);
    }
  }
  const observedLog = valuesOf(parted, (item, answer) => {
    let sum = 0;
    for (let label = items.labelStart[item]!; label < items.labelStart[item + 1]!; label++) {
      sum +=
        labels.share[label]! *
        clippedLog(distribution[answer * classes + labels.class[label]!]!, clip);
    }
    return sum;
  });
  const scale = clusters.effectiveSize / clusters.totalMass;
  const dataIn = (folds: readonly number[]) => {
    const mass = perObservation(clusters, (at) =>
      folds.includes(part[at]!) ? scale * clusters.mass[at]! : 0,
    );
    return { logs, classes, mass, observedLog };
  };
  const byFold = FOLDS.map((fold) => dataIn([fold]));
  // Each fit starts from the last, which saves most of its passes over the rows.
  let latest = 1;
  return {
    of: "distribution",
    methods: ["none", "temperature"],
    foldMass: byFold.map(({ mass }) => mass.reduce((sum, weight) => sum + weight, 0)),
    worstLoss: -Math.log(clip),
    worstBrier: 2,
    fit: (method, folds) =>
      method === "none"
        ? { method }
        : {
            method: "temperature",
            clip,
            temperature: (latest = fitTemperature(dataIn(folds), latest)),
          },
    loss: (curve, fold) => temperatureLoss(byFold[fold]!, temperatureOf(curve)),
    predict: (curves) => predict(parted, questions, clip, curves),
  };
}

function temperatureOf(curve: Curve): number {
  return curve.method === "temperature" ? curve.temperature : 1;
}

function predict(
  { group, clusters, item, row, part }: Parted,
  { terms, right }: Questions,
  clip: number,
  curves: readonly Curve[],
): Predictions {
  const logLoss = new Float64Array(row.length);
  const brier = new Float64Array(row.length);
  const top = perObservation(clusters, (at) => {
    const curve = curves[part[at]!]!;
    const { distribution, predicted } = answerAt(group, row[at]!);
    const stated =
      curve.method === "temperature" ? applyTemperature(curve, distribution!) : distribution!;
    for (let index = 0; index < stated.length; index++) {
      const share = labelShare(group, terms!, item[at]!, index);
      if (share > 0) logLoss[at]! -= share * clippedLog(stated[index]!, clip);
      brier[at]! += squaredError(stated[index]!, share);
    }
    return stated[predicted]!;
  });
  return { forecasts: new Forecasts(clusters, top, right!), logLoss, brier };
}
