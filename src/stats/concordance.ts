import { wilson } from "./binomial.js";
import { type Clusters, clusteredVariance, weightedMean } from "./clusters.js";
import { clamp, type Interval, interval, Z95 } from "./estimate.js";

/** For each observation, the share of its weight at each of `levels` ordered levels. */
interface LevelOutcomes {
  clusters: Clusters;
  levels: number;
  shares: Float64Array;
}

export interface Concordance {
  value: number;
  influence: Float64Array;
  /** The share of all pairs whose levels differ. */
  comparable: number;
}

/**
 * Of the pairs whose levels differ, the share that a ranking puts in the right order, ties counting
 * a half: (1 + Somers' D) / 2, and the AUROC when there are two levels. Null if no pair differs.
 *
 * @param order The observations, lowest ranked first.
 */
export function concordance(
  { clusters, levels, shares }: LevelOutcomes,
  order: Uint32Array,
  areTied: (a: number, b: number) => boolean,
): Concordance | null {
  const { mass, totalMass } = clusters;
  const addTo = (totals: Float64Array, at: number) => {
    for (let level = 0; level < levels; level++)
      totals[level]! += (mass[at]! / totalMass) * shares[at * levels + level]!;
  };
  const all = new Float64Array(levels);
  for (let at = 0; at < mass.length; at++) addTo(all, at);

  const inOrder = new Float64Array(mass.length);
  const differing = new Float64Array(mass.length);
  const [below, tied, agreeing] = [all.map(() => 0), all.map(() => 0), all.map(() => 0)];
  for (let from = 0, to = 0; from < order.length; from = to) {
    do addTo(tied, order[to++]!);
    while (to < order.length && areTied(order[from]!, order[to]!));
    // For each level, the weight that is lower and ranked below, or higher and ranked above.
    for (let level = 0, lower = 0; level < levels; level++) {
      agreeing[level] = lower;
      lower += below[level]! + tied[level]! / 2;
    }
    for (let level = levels - 1, higher = 0; level >= 0; level--) {
      agreeing[level]! += higher;
      higher += all[level]! - below[level]! - tied[level]! / 2;
      below[level]! += tied[level]!;
      tied[level] = 0;
    }
    for (let rank = from; rank < to; rank++) {
      const at = order[rank]!;
      for (let level = 0; level < levels; level++) {
        inOrder[at]! += shares[at * levels + level]! * agreeing[level]!;
        differing[at]! += shares[at * levels + level]! * (1 - all[level]!);
      }
    }
  }
  if (all.filter((share) => share > 0).length < 2) return null;
  const comparable = weightedMean(clusters, differing);
  const value = clamp(weightedMean(clusters, inOrder) / comparable, 0, 1);
  const influence = inOrder.map((share, at) => (2 * (share - value * differing[at]!)) / comparable);
  return { value, influence, comparable };
}

/** A score interval as for AUROC, which stays wide when a handful of items rank perfectly. */
export function concordanceInterval(
  clusters: Clusters,
  { value, influence, comparable }: Concordance,
): Interval {
  const mostTrials = 1.5 * clusters.size * comparable;
  const trials = (value * (1 - value)) / clusteredVariance(clusters, influence);
  return wilson(value, trials > 0 ? Math.min(trials, mostTrials) : mostTrials);
}

/** `a` minus `b`, paired by item. It allows for one item on which they differ, not yet met. */
export function concordanceDifference(
  clusters: Clusters,
  a: Concordance,
  b: Concordance,
): Interval {
  const variance = clusteredVariance(
    clusters,
    a.influence.map((one, at) => one - b.influence[at]!),
  );
  const unseen = clusters.heaviest / clusters.totalMass / a.comparable;
  const margin = Z95 * Math.sqrt(variance + unseen ** 2);
  const value = a.value - b.value;
  return interval(value, value - margin, value + margin, -1, 1);
}
