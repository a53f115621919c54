import type { Clusters } from "./clusters.js";
import type { Tally } from "./tally.js";

export interface Binning {
  bins: number;
  binning: "equal-width" | "equal-mass";
}

interface Tallied {
  tally: Tally;
  clusters: Clusters;
}

/** Rising upper edges, the last being 1. A bin holds its upper edge, and the first also holds 0. */
export function binEdges(forecasts: Tallied, { bins, binning }: Binning): number[] {
  return binning === "equal-width" ? equalWidthEdges(bins) : equalMassEdges(forecasts, bins);
}

export function equalWidthEdges(bins: number): number[] {
  // Divide, never multiply by a step: 3 * 0.1 exceeds 0.3, while 3 / 10 equals it.
  return Array.from({ length: bins }, (_, index) => (index + 1) / bins);
}

const POSITION_NOISE = 1e-6;

/** Near-equal chunks, cut midway between neighbours. Ties stay together, so bins can merge. */
function equalMassEdges({ tally, clusters }: Tallied, wanted: number): number[] {
  const { size, totalMass } = clusters;
  const bins = Math.min(wanted, size);
  const sizeOf = (cell: number) => ((tally.yes[cell]! + tally.no[cell]!) * size) / totalMass;
  const edges = new Set<number>();
  let cell = 0;
  let reached = sizeOf(0);
  for (let chunk = 1; chunk < bins; chunk++) {
    const end = chunk * Math.floor(size / bins) + Math.min(chunk, size % bins);
    while (reached < end - POSITION_NOISE && cell < tally.length - 1) reached += sizeOf(++cell);
    const next = reached > end + POSITION_NOISE ? cell : Math.min(cell + 1, tally.length - 1);
    edges.add((tally.score[cell]! + tally.score[next]!) / 2);
  }
  return [...edges.add(1)];
}

/** The bin of each value, given rising upper edges. */
export function assignBins(values: Float64Array, edges: readonly number[]): Uint16Array {
  const last = edges.length - 1;
  const bins = new Uint16Array(values.length);
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    // A guess that is right, or off by one, for edges that split 0 to 1 evenly.
    let bin = Math.max(0, Math.min(last, Math.floor(value * edges.length)));
    while (bin > 0 && value <= edges[bin - 1]!) bin--;
    while (bin < last && value > edges[bin]!) bin++;
    bins[at] = bin;
  }
  return bins;
}
