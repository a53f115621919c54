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

  constructor(readonly clusters: Clusters) {
    this.#losses = new Float64Array(clusters.mass.length);
  }

  /** `share` of the observation came out in a way that was given this `chance`. */
  add(observation: number, chance: number, share: number): void {
    if (share === 0) return;
    if (chance < CLIP) this.#clipped.add(observation);
    this.#losses[observation]! -= share * Math.log(Math.max(CLIP, chance));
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
    const worst = this.#losses.reduce((most, loss) => Math.max(most, loss), PLAUSIBLE_WORST);
    return { ...meanSums(this.clusters, this.#losses).meanInterval(0, worst), clipped };
  }
}
