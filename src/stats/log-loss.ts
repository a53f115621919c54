import type { Clusters } from "./clusters.js";
import type { Interval } from "./estimate.js";
import { meanSums } from "./mean.js";

/** scikit-learn's clip: one wrong certainty costs 36.04. */
const CLIP = 2 ** -52;
/** The loss has no bound, so the interval allows for a miss at 1% or the worst one seen. */
const PLAUSIBLE_WORST = Math.log(100);

/** Each observation's log loss (natural log), built up from the chances given to what happened. */
export class LogLosses {
  readonly #losses: Float64Array;
  readonly #clipped = new Set<number>();
  #worst = PLAUSIBLE_WORST;

  constructor(readonly clusters: Clusters) {
    this.#losses = new Float64Array(clusters.mass.length);
  }

  /** For each observation, a way that it could come out: the chance given, and the share that did. */
  add(chances: Float64Array, shares: Float64Array): this {
    const losses = this.#losses;
    for (let at = 0; at < losses.length; at++) {
      if (shares[at] === 0) continue;
      if (chances[at]! < CLIP) this.#clipped.add(at);
      losses[at]! -= shares[at]! * Math.log(Math.max(CLIP, chances[at]!));
      if (losses[at]! > this.#worst) this.#worst = losses[at]!;
    }
    return this;
  }

  /** The mean, and how many observations were clipped. */
  summary(): Interval & { clipped: number } {
    const { start, count, length } = this.clusters;
    let clipped = 0;
    for (let unit = 0; unit < length && this.#clipped.size > 0; unit++) {
      for (let at = start[unit]!; at < start[unit + 1]!; at++) {
        if (this.#clipped.has(at)) clipped += count[unit]!;
      }
    }
    return { ...meanSums(this.clusters, this.#losses).meanInterval(0, this.#worst), clipped };
  }
}
