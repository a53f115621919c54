import { wilson } from "./binomial.js";
import { type Clusters, clusteredVariance, perObservation, unweightedTotal } from "./clusters.js";
import { clamp, type Interval } from "./estimate.js";
import type { Tally } from "./tally.js";

/**
 * The chance that an event scores above a non-event, ties counting a half, with each observation's
 * influence on it (DeLong). Null without both outcomes.
 */
export function aurocWithInfluence(
  clusters: Clusters,
  { yes, no, length, cellOf }: Tally,
  outcome: Float64Array,
): { value: number; influence: Float64Array } | null {
  const noBelow = new Float64Array(length);
  const yesBelow = new Float64Array(length);
  let [yesMass, noMass, pairsInOrder] = [0, 0, 0];
  for (let cell = 0; cell < length; cell++) {
    noBelow[cell] = noMass + no[cell]! / 2;
    yesBelow[cell] = yesMass + yes[cell]! / 2;
    pairsInOrder += yes[cell]! * noBelow[cell]!;
    yesMass += yes[cell]!;
    noMass += no[cell]!;
  }
  if (Math.min(yesMass, noMass) < 1e-9) return null;
  const value = clamp(pairsInOrder / yesMass / noMass, 0, 1);
  const influence = perObservation(clusters, (at) => {
    const asEvent = (noBelow[cellOf[at]!]! / noMass - value) / yesMass;
    const asOther = (1 - yesBelow[cellOf[at]!]! / yesMass - value) / noMass;
    return clusters.totalMass * (outcome[at]! * asEvent + (1 - outcome[at]!) * asOther);
  });
  return { value, influence };
}

/** AUROC with a score interval, which stays wide when a handful of items separate perfectly. */
export function auroc(clusters: Clusters, scores: Tally, outcome: Float64Array): Interval | null {
  const area = aurocWithInfluence(clusters, scores, outcome);
  if (area === null) return null;
  const events = unweightedTotal(clusters, outcome);
  // A useless score has variance (1/m + 1/n) / 12, which is that of a rate on this many trials.
  const mostTrials = (3 * events * (clusters.size - events)) / clusters.size;
  const variance = clusteredVariance(clusters, area.influence);
  const trials = variance > 0 ? (area.value * (1 - area.value)) / variance : 0;
  return wilson(area.value, trials > 0 ? Math.min(trials, mostTrials) : mostTrials);
}
