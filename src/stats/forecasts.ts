import { equalWidthEdges } from "./bins.js";
import { type Clusters, perObservation } from "./clusters.js";
import { condense } from "./condense.js";
import { sortScores, type Tally, tally } from "./tally.js";

const TENTHS = equalWidthEdges(10);
/** Below this many units there is nothing to gain. */
const WORTH_CONDENSING = 10_000;

/** Stated probabilities of one event, and whether it happened. */
export class Forecasts {
  #tally: Tally | undefined;
  #residual: Float64Array | undefined;
  #varianceLeft: number | undefined;
  readonly #condensed = new Map<string, Forecasts>();

  /**
   * @param outcome For each observation, 0, 1, or the share of witnesses who saw the event.
   * @param sort For a caller that may know the order already.
   */
  constructor(
    readonly clusters: Clusters,
    readonly probability: Float64Array,
    readonly outcome: Float64Array,
    private readonly sort = sortScores,
  ) {}

  /** Made on first use, as it takes a sort. */
  get tally(): Tally {
    return (this.#tally ??= tally(this.sort(this.probability), this.outcome, this.clusters.mass));
  }

  /** These forecasts with like ones merged, for statistics that take many passes. See `condense`. */
  condensed(edges: readonly number[] = TENTHS): Forecasts {
    if (this.clusters.length < WORTH_CONDENSING) return this;
    const key = edges.join();
    if (!this.#condensed.has(key)) {
      const few = condense(this, edges);
      this.#condensed.set(
        key,
        few ? new Forecasts(few.clusters, few.probability, few.outcome) : this,
      );
    }
    return this.#condensed.get(key)!;
  }

  /** Outcome minus probability. */
  get residual(): Float64Array {
    const { probability, outcome } = this;
    return (this.#residual ??= perObservation(
      this.clusters,
      (at) => outcome[at]! - probability[at]!,
    ));
  }

  /**
   * How much of a single witness's variance is left in the outcomes: 1 where each is 0 or 1, and
   * less where several witnesses are averaged. One pseudo-unit keeps it from reaching 0 by luck.
   */
  get varianceLeft(): number {
    return (this.#varianceLeft ??= varianceLeft(this));
  }
}

function varianceLeft({ clusters: { mass, heaviest }, outcome, residual }: Forecasts): number {
  let between = heaviest;
  let within = 0;
  for (let at = 0; at < mass.length; at++) {
    between += mass[at]! * residual[at]! ** 2;
    within += mass[at]! * outcome[at]! * (1 - outcome[at]!);
  }
  return between / (between + within);
}
