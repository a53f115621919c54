import { assignBins } from "./bins.js";
import { type Clusters, clustersOf } from "./clusters.js";
import { clamp } from "./estimate.js";
import { sequence } from "./order.js";

const CLIP = 1e-6;
const single = new Float32Array(1);
const singleBits = new Int32Array(single.buffer);

/** The leading bits of the odds: a logarithm in steps under 0.008, at a fraction of the cost. */
function oddsStep(probability: number): number {
  const clipped = clamp(probability, CLIP, 1 - CLIP);
  single[0] = clipped / (1 - clipped);
  return singleBits[0]! >> 16;
}

const LOWEST_STEP = oddsStep(0);

export interface Stated {
  clusters: Clusters;
  probability: Float64Array;
  outcome: Float64Array;
}

/**
 * Many units as a few thousand counted ones. Units merge when they have one observation each, the
 * same weight, outcome and bin, and logits within 0.01, and the merged unit takes their mean
 * probability. Sums over bins stay exact, and two-decimal probabilities never merge.
 */
export function condense(given: Stated, edges: readonly number[]): Stated | null {
  const { clusters, probability, outcome } = given;
  const { length, count, weight } = clusters;
  if (length !== probability.length) return null;
  const binOf = assignBins(probability, edges);
  // Bin and logit both rise with the probability, so their sum tells all cells apart.
  const cells = 2 * (oddsStep(1) - LOWEST_STEP + edges.length);
  const counts = new Float64Array(cells);
  const first = new Float64Array(cells);
  const offsets = new Float64Array(cells);
  for (let unit = 0; unit < length; unit++) {
    const happened = outcome[unit]!;
    if (weight[unit] !== weight[0] || (happened !== 0 && happened !== 1)) return null;
    const p = probability[unit]!;
    const step = oddsStep(p) - LOWEST_STEP + binOf[unit]!;
    const cell = 2 * step + happened;
    // Offsets from the first keep a cell of equal probabilities free of rounding error.
    if (counts[cell] === 0) first[cell] = p;
    counts[cell]! += count[unit]!;
    offsets[cell]! += count[unit]! * (p - first[cell]!);
  }
  const used = Float64Array.from(sequence(cells).filter((cell) => counts[cell]! > 0));
  const merged = used.map((cell) => counts[cell]!);
  return {
    clusters: clustersOf(
      sequence(used.length + 1),
      merged,
      used.map(() => weight[0]!),
    ),
    probability: used.map((cell) => first[cell]! + offsets[cell]! / counts[cell]!),
    outcome: used.map((cell) => cell % 2),
  };
}
