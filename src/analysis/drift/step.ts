import type { Dataset, Group } from "../../model/dataset.js";
import { gather, subsample } from "../../stats/sample.js";
import { countsOf } from "../measure/counts.js";
import {
  answeredByBoth,
  contrastOf,
  forecastFigures,
  scoreForecasts,
} from "../pairing/forecasts.js";
import { type Graded, type Pair, pairOn } from "../pairing/graded.js";
import { shareLabels } from "../pairing/labels.js";
import { matchItems, NO_MATCH, otherRows, selectWeights } from "../pairing/match.js";
import { pairedSamples, sampleOf } from "../pairing/measures.js";
import { sharedWeights } from "../pairing/weights.js";
import { flipsOf } from "./flips.js";
import type { Settings } from "./series.js";
import { inUnit, type Test, unitOf } from "./tests.js";
import type { Finding, MeasureName, Period } from "./types.js";
import { type Version, versionsOf } from "./version.js";
import { type Samples, testsOf } from "./version-tests.js";
import type { Frame } from "./frame.js";
import { isPromise, MEASURES, WATCHES } from "./watched.js";

/** One later version against the baseline. */
export interface Step {
  before: Version;
  after: Version;
  tests: Test[];
  findings: Finding[];
  /** Kept for the test over all checks. */
  agreement: Samples;
  /** Items that the two label differently. If too many are, no item is taken to be the same. */
  conflicts: number;
  irreconcilable: boolean;
  details: Pick<Period, "ece" | "auroc" | "flips">;
}

/** Two versions in full, the same two on the items they share, and the later one's other rows. */
interface Lined extends Pick<Step, "before" | "after" | "conflicts" | "irreconcilable"> {
  pair: Pair;
  freshRows: Uint32Array;
  /** The shared items were picked by the baseline's score, so any re-run moves them outwards. */
  pickedByScore: boolean;
}

export function stepBetween(
  dataset: Dataset,
  groups: readonly [Group, Group],
  { frame, period, settings }: { frame: Frame; period: number; settings: Settings },
): Step {
  const lined = lineUp(groups, settings);
  const { before, after, conflicts, irreconcilable, pair } = lined;
  const agreement = samplesOf(lined, "agreement", frame);
  const tests = MEASURES.filter((measure) => !isPromise(measure)).flatMap((measure) => {
    const samples = measure === "agreement" ? agreement : samplesOf(lined, measure, frame);
    return testsOf(measure, samples, period).map((test) => inUnit(test, unitOf(measure)));
  });
  const flipped = flipsOf(dataset, pair, frame.rule, settings);
  if (flipped?.shift) {
    const shifts = [{ from: period, to: period, ...flipped.shift }];
    tests.push({ measure: "flips", on: "same", part: 1, shifts });
  }
  const details = { ...forecastChanges(lined, settings), ...(flipped && { flips: flipped.flips }) };
  const findings = flipped?.findings ?? [];
  return { before, after, tests, findings, agreement, conflicts, irreconcilable, details };
}

function lineUp(groups: readonly [Group, Group], settings: Settings): Lined {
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
  const pair = pairOn(before.group, after.group, match, weight, settings.seed);
  const freshRows = otherRows(after.group.items.length, match.after);
  const { items, labelled: known } = countsOf(pair[0].group);
  const pickedByScore = before.weights.sampling.method === "biased" && !weight && known === items;
  return { before, after, conflicts, irreconcilable, pair, freshRows, pickedByScore };
}

function samplesOf(
  { before, after, pair, freshRows, pickedByScore }: Lined,
  measure: MeasureName,
  frame: Frame,
): Samples {
  const measureOf = (side: Graded) => WATCHES[measure].of(side, frame);
  const sample = (side: Graded) => sampleOf(side, measureOf(side));
  const { id } = pair[0].group.items;
  // The same items have the same labels, so their share of bad ones cannot move.
  const canMove = id.length > 0 && measure !== "badShare";
  const isFair = !pickedByScore || measure === "failures";
  const paired = canMove && isFair ? pairedSamples(pair, measureOf) : null;
  const same = paired && { ...paired, id };
  const [earlier, later] = freshRows.length > 0 ? [before, after].map(sample) : [];
  if (!earlier || !later) return { same, fresh: null };
  const fresh = {
    before: { ...earlier, id: before.group.items.id },
    after: { ...subsample(later, freshRows), id: gather(after.group.items.id, freshRows) },
  };
  return { same, fresh };
}

/** On the shared items if they hold most of the later version's labels, and otherwise on all. */
function forecastChanges({ before, after, pair }: Lined, settings: Settings) {
  const paired = 2 * countsOf(pair[1].group).labelled > countsOf(after.group).labelled;
  const [first, second] = (paired ? answeredByBoth(...pair) : [before, after]).map((side) =>
    forecastFigures(side, scoreForecasts(side), settings),
  );
  return {
    ece: contrastOf(first!.ece, second!.ece, paired),
    auroc: contrastOf(first!.auroc, second!.auroc, paired),
  };
}
