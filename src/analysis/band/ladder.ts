import type { Steps } from "../../stats/certify.js";
import type { ScoredItems } from "./scored-items.js";
import { thinnedSamples } from "./thinning.js";
import type { Totals } from "./totals.js";

/** `pass` also stands for accepting an answer: both take the scores from a line up. */
export type Side = "pass" | "fail";

/**
 * One side's possible lines, from strict to loose. Step 0 takes only the most extreme score, and
 * each step one score more. `trials` and `events` are the labels that a test may use, and their errors.
 */
export interface Ladder extends Steps {
  side: Side;
  /** The index of the last score that a step takes in. It also turns that index into its step. */
  cell(step: number): number;
  /** Of all items, labelled or not, the share beyond the line. */
  share(step: number): number;
  /** Labelled items beyond the line that are decided wrongly, and rightly. */
  wrong(step: number): number;
  right(step: number): number;
  wrongWeight(step: number): number;
  rightWeight(step: number): number;
  /**
   * Random samples of the items, each reaching further than the one before. There is one, unless
   * labels were drawn at different rates.
   */
  samples: Steps[];
}

export function ladderOf(side: Side, view: ScoredItems, totals: Totals): Ladder {
  const { length } = totals.score;
  const passing = side === "pass";
  const cell = (step: number) => (passing ? length - 1 - step : step);
  const beyond = (sums: Float64Array) => (step: number) =>
    passing ? sums[length]! - sums[length - 1 - step]! : sums[step + 1]!;
  const wrong = beyond(passing ? totals.bad : totals.good);
  const right = beyond(passing ? totals.good : totals.bad);
  const traffic = beyond(totals.traffic);

  const labels = { length, trials: (step: number) => wrong(step) + right(step), events: wrong };
  const none = { length, trials: () => 0, events: () => 0 };
  const samples = view.rates
    ? thinnedSamples(view, side, (item) => cell(totals.cellOf[item]!), length)
    : [view.weight === null ? none : labels];
  const sampleAt = (step: number) => samples.find((sample) => step < sample.length)!;
  const only = samples.length === 1 ? samples[0]! : null;
  return {
    side,
    length,
    cell,
    share: (step) => traffic(step) / totals.allTraffic,
    wrong,
    right,
    wrongWeight: beyond(passing ? totals.badWeight : totals.goodWeight),
    rightWeight: beyond(passing ? totals.goodWeight : totals.badWeight),
    samples,
    trials: (step) => (only ?? sampleAt(step)).trials(step),
    events: (step) => (only ?? sampleAt(step)).events(step),
  };
}

/** The step that takes the same scores as a line does; -1 if it takes none. */
export function stepOf(side: Side, line: number, scores: Float64Array): number {
  const first = scores.findIndex((score) => score >= line);
  const below = first < 0 ? scores.length : first;
  return (side === "pass" ? scores.length - below : below) - 1;
}
