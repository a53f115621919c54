import type { Group } from "../../model/dataset.js";
import type { MeanSums } from "../../stats/mean.js";
import { sumsOf } from "../../stats/sample.js";
import { countsOf } from "../measure/counts.js";
import { type Graded, onEqualTerms } from "../pairing/graded.js";
import { sampleOf } from "../pairing/measures.js";
import type { LabelWeights } from "../sampling/types.js";
import { labelWeights } from "../sampling/weights.js";
import type { Settings } from "./series.js";
import { figureOf } from "./tests.js";
import type { MeasureName, Period } from "./types.js";
import type { Frame } from "./frame.js";
import { MEASURES, WATCHES } from "./watched.js";

/** A group, ready to be measured. */
export interface Version extends Graded {
  weights: LabelWeights;
}

export function versionsOf(groups: readonly Group[], settings: Settings): Version[] {
  const weights = groups.map((group) => labelWeights(group, settings));
  const sides = groups.map((group, at) => ({ group, weight: weights[at]!.weight }));
  return onEqualTerms(sides, settings.seed).map((side, at) => ({ ...side, weights: weights[at]! }));
}

/** Over all its items. Null where the measure cannot be had, or no item takes part. */
export function measured(version: Version, measure: MeasureName, frame: Frame): MeanSums | null {
  const sample = sampleOf(version, WATCHES[measure].of(version, frame));
  const sums = sample && sumsOf(sample);
  return sums?.units ? sums : null;
}

export function periodOf(name: string, version: Version, frame: Frame): Period {
  const { items, labelled } = countsOf(version.group);
  const figures = MEASURES.flatMap((measure) => {
    const sums = measured(version, measure, frame);
    return sums ? [[measure, figureOf(measure, sums)] as const] : [];
  });
  return { name, items, labelled, figures: Object.fromEntries(figures) };
}
