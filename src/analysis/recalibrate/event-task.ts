import { applyCurve, clippedLog, type Curve, METHODS } from "../../model/curve.js";
import type { Subject } from "../../model/map.js";
import { statesProbabilities } from "../../model/scale.js";
import { squaredError } from "../../stats/brier.js";
import { perObservation } from "../../stats/clusters.js";
import { Forecasts } from "../../stats/forecasts.js";
import { type Cells, fitCurve } from "./fit-curve.js";
import { FOLDS, type Parted, RESERVED } from "./parts.js";
import { clipFor, type Task } from "./task.js";

/** More distinct scores than this are pooled with their neighbours, so a fit's cost has a bound. */
const MOST_CELLS = { finalFit: 20_000, crossValidation: 200 };
const RAW_SCORE_CLIP = 0.001;

/** One number per answer, to be made the probability of one event. */
export function eventTask(parted: Parted, of: Subject, stated: Forecasts): Task {
  const { clusters, part, group } = parted;
  const { probability: value, outcome } = stated;
  const isRaw = !statesProbabilities(group.scale);
  const clip = isRaw ? RAW_SCORE_CLIP : clipFor(stated.tally.score);
  const byFold = foldCells(parted, stated, MOST_CELLS.crossValidation);
  const cellsIn = (folds: readonly number[]) =>
    merged(
      folds.length === FOLDS.length
        ? foldCells(parted, stated, MOST_CELLS.finalFit)
        : folds.map((fold) => byFold[fold]!),
    );
  const lossOf = (chance: number, yes: number, no: number) =>
    (yes > 0 ? -yes * clippedLog(chance, clip) : 0) -
    (no > 0 ? no * clippedLog(1 - chance, clip) : 0);
  // As in `report`, a top answer's Brier score sums over "that answer" and "any other".
  const worstBrier = of === "top-answer" ? 2 : 1;
  return {
    of,
    methods: isRaw ? ["platt", "isotonic"] : METHODS,
    foldMass: byFold.map(({ yes, no }) => yes.reduce((sum, mass, at) => sum + mass + no[at]!, 0)),
    worstLoss: -Math.log(clip),
    worstBrier,
    fit: (method, folds) => fitCurve(method, cellsIn(folds), isRaw ? null : clip),
    loss(curve: Curve, fold) {
      const { score, yes, no } = byFold[fold]!;
      return score.reduce(
        (sum, one, at) => sum + lossOf(applyCurve(curve, one), yes[at]!, no[at]!),
        0,
      );
    },
    predict(curves) {
      const unchanged = curves.every(({ method }) => method === "none");
      const chance = perObservation(clusters, (at) => applyCurve(curves[part[at]!]!, value[at]!));
      return {
        forecasts: unchanged ? stated : new Forecasts(clusters, chance, outcome),
        logLoss: perObservation(clusters, (at) =>
          lossOf(chance[at]!, outcome[at]!, 1 - outcome[at]!),
        ),
        brier: perObservation(
          clusters,
          (at) => worstBrier * squaredError(chance[at]!, outcome[at]!),
        ),
      };
    },
  };
}

/** A tally for each fold, all on the same scores. Pooled neighbours take their median. */
function foldCells(
  { clusters, part }: Parted,
  { tally, outcome }: Forecasts,
  most: number,
): Cells[] {
  const pooled = Math.ceil(tally.length / most);
  const score = new Float64Array(Math.ceil(tally.length / pooled)).map(
    (_, cell) =>
      tally.score[(cell * pooled + Math.min((cell + 1) * pooled, tally.length) - 1) >> 1]!,
  );
  const cells = FOLDS.map(() => ({ score, yes: score.map(() => 0), no: score.map(() => 0) }));
  const scale = clusters.effectiveSize / clusters.totalMass;
  for (let at = 0; at < part.length; at++) {
    if (part[at] === RESERVED) continue;
    const { yes, no } = cells[part[at]!]!;
    const cell = Math.floor(tally.cellOf[at]! / pooled);
    yes[cell]! += scale * clusters.mass[at]! * outcome[at]!;
    no[cell]! += scale * clusters.mass[at]! * (1 - outcome[at]!);
  }
  return cells;
}

function merged(folds: readonly Cells[]): Cells {
  return folds.reduce((all, { yes, no }) => ({
    score: all.score,
    yes: all.yes.map((mass, cell) => mass + yes[cell]!),
    no: all.no.map((mass, cell) => mass + no[cell]!),
  }));
}
