import type { Dataset, Group } from "../../model/dataset.js";
import { rateOf } from "../../stats/difference.js";
import { mapInterval } from "../../stats/estimate.js";
import { weightedMcnemar } from "../../stats/mcnemar.js";
import { PairedScore } from "../../stats/paired-score.js";
import {
  gather,
  type PairedSamples,
  pairSamples,
  type Sample,
  subsample,
  sumsOf,
} from "../../stats/sample.js";
import { countsOf } from "../measure/counts.js";
import {
  answeredByBoth,
  contrastOf,
  forecastFigures,
  scoreForecasts,
} from "../pairing/forecasts.js";
import { type Graded, onEqualTerms } from "../pairing/graded.js";
import { shareLabels } from "../pairing/labels.js";
import { matchItems, NO_MATCH, otherRows, selectItems, selectWeights } from "../pairing/match.js";
import { sampleOf } from "../pairing/measures.js";
import { sharedWeights } from "../pairing/weights.js";
import type { LabelWeights } from "../sampling/types.js";
import { labelWeights } from "../sampling/weights.js";
import { flipsOf } from "./flips.js";
import type { Settings } from "./series.js";
import { AS_IS, centredOn, inUnit, rateInterval, rateShift, type Test } from "./tests.js";
import type { MeasureName, Period } from "./types.js";
import { type Frame, isPromise, MEASURES, WATCHES } from "./watched.js";

/** A version, ready to be measured. */
export interface Version extends Graded {
  weights: LabelWeights;
}

/** One measure in two versions: on the items they share, and on the later one's other items. */
export interface Samples {
  same: (PairedSamples & { id: Uint32Array }) | null;
  fresh: Record<"before" | "after", Sample & { id: Uint32Array }> | null;
}

/** One later version against the baseline. */
export interface Step {
  before: Version;
  after: Version;
  tests: Test[];
  /** Kept for the test over all checks. */
  agreement: Samples;
  /** Items that the two label differently. If too many are, no item is taken to be the same. */
  conflicts: number;
  irreconcilable: boolean;
  details: Pick<Period, "ece" | "auroc" | "flips">;
}

export function versionsOf(groups: readonly Group[], settings: Settings): Version[] {
  const weights = groups.map((group) => labelWeights(group, settings));
  const sides = groups.map((group, at) => ({ group, weight: weights[at]!.weight }));
  return onEqualTerms(sides, settings.seed).map((side, at) => ({ ...side, weights: weights[at]! }));
}

export function stepBetween(
  dataset: Dataset,
  groups: readonly [Group, Group],
  { frame, period, settings }: { frame: Frame; period: number; settings: Settings },
): Step {
  const found = matchItems(...groups) ?? NO_MATCH;
  const shared = shareLabels(...groups, found);
  const { conflicts, irreconcilable } = shared;
  const match = irreconcilable ? NO_MATCH : found;
  const labelled = irreconcilable ? groups : [shared.before, shared.after];
  const [before, after] = versionsOf(labelled, settings) as [Version, Version];
  // A fixed set that is labelled in full stands for itself, whatever else the later version saw.
  const standsAlone = before.weights.sampling.method === "complete" && after.weight === null;
  const { weight } = standsAlone
    ? selectWeights(before.weights, match.before)
    : sharedWeights(before.weights, after.weights, match);
  const kept = [
    selectItems(before.group, match.before),
    selectItems(after.group, match.after),
  ] as const;
  const pair = onEqualTerms(
    kept.map((group) => ({ group, weight })),
    settings.seed,
  ) as [Graded, Graded];
  const freshRows = otherRows(after.group.items.length, match.after);

  const samplesOf = (measure: MeasureName): Samples => {
    const sample = (side: Graded) => sampleOf(side, WATCHES[measure].of(side, frame));
    const [first, second] =
      match.before.length > 0 && measure !== "badShare" ? pair.map(sample) : [];
    const [earlier, later] = freshRows.length > 0 ? [before, after].map(sample) : [];
    return {
      same: first && second ? { ...pairSamples(first, second), id: kept[0].items.id } : null,
      fresh:
        earlier && later
          ? {
              before: { ...earlier, id: before.group.items.id },
              after: {
                ...subsample(later, freshRows),
                id: gather(after.group.items.id, freshRows),
              },
            }
          : null,
    };
  };
  const agreement = samplesOf("agreement");
  const tests = MEASURES.filter((measure) => !isPromise(measure))
    .flatMap((measure) =>
      testsOf(measure, measure === "agreement" ? agreement : samplesOf(measure), period),
    )
    .map((test) => (WATCHES[test.measure].signed ? inUnit(test, centredOn(0)) : test));
  const flipped = flipsOf(dataset, kept, frame, settings);
  if (flipped?.shift) {
    const shifts = [{ from: period, to: period, ...flipped.shift }];
    tests.push({ measure: "flips", on: "same", part: 1, shifts });
  }

  const paired =
    countsOf(kept[1]).labelled * 2 >= countsOf(after.group).labelled && match.before.length > 0;
  const [first, second] = (paired ? answeredByBoth(...pair) : [before, after]).map((side) =>
    forecastFigures(side, scoreForecasts(side), settings),
  );
  const details = {
    ece: contrastOf(first!.ece, second!.ece, paired),
    auroc: contrastOf(first!.auroc, second!.auroc, paired),
    ...(flipped && { flips: flipped.flips }),
  };
  return { before, after, tests, agreement, conflicts, irreconcilable, details };
}

/** The paired and the unpaired test, which share the measure's claim by how much each could show. */
export function testsOf(measure: MeasureName, { same, fresh }: Samples, period: number): Test[] {
  const tests: Test[] = [];
  const where = { from: period, to: period };
  const [first, second] = same ? [sumsOf(same.first), sumsOf(same.second)] : [];
  if (same && first?.units) {
    const shift = {
      ...where,
      items: first.units,
      before: first.mean,
      after: second!.mean,
      difference: new PairedScore(same.difference).interval(),
      p: weightedMcnemar(same.difference) / 2,
    };
    tests.push({ measure, on: "same", part: first.units, seenAgain: first.units, shifts: [shift] });
  }
  const [before, after] = fresh ? [sumsOf(fresh.before), sumsOf(fresh.after)] : [];
  if (before?.units && after?.units) {
    const shift = { ...where, items: after.units, ...rateShift(rateOf(before), rateOf(after)) };
    const part = 1 / (1 / before.units + 1 / after.units);
    tests.push({ measure, on: "fresh", part, shifts: [shift] });
  }
  const whole = tests.reduce((sum, { part }) => sum + part, 0);
  return tests.map((test) => ({ ...test, part: test.part / whole }));
}

/** A version's own figures, over all its items. */
export function periodOf(name: string, version: Version, frame: Frame): Period {
  const { items, labelled } = countsOf(version.group);
  const figures = MEASURES.flatMap((measure) => {
    const { of, signed } = WATCHES[measure];
    const sample = sampleOf(version, of(version, frame));
    const sums = sample && sumsOf(sample);
    if (!sums?.units) return [];
    return [
      [measure, mapInterval(rateInterval(rateOf(sums)), signed ? centredOn(0) : AS_IS)] as const,
    ];
  });
  return { name, items, labelled, figures: Object.fromEntries(figures) };
}
