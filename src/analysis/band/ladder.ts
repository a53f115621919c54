import type { Steps } from "../../stats/certify.js";
import type { ScoredItems } from "./scored-items.js";
import { isTestable, thin } from "./thinning.js";
import { accumulate, type Totals } from "./totals.js";

/** `pass` also stands for accepting an answer: both take the scores from a line up. */
export type Side = "pass" | "fail";

/**
 * One side's possible lines, from strict to loose. Step 0 takes only the most extreme score, and
 * each step one score more. `trials` and `events` are the labels that a test may use, and their errors.
 */
export interface Ladder extends Steps {
  side: Side;
  /** The index of the last score that a step takes in. */
  cell(step: number): number;
  /** All items beyond the line, labelled or not. */
  items(step: number): number;
  /** Labelled items beyond the line that are decided wrongly, and rightly. */
  wrong(step: number): number;
  right(step: number): number;
  wrongWeight(step: number): number;
  rightWeight(step: number): number;
}

// Each rate to thin to costs a pass over the labels.
const MOST_RATES = 8;

export function ladderOf(side: Side, view: ScoredItems, totals: Totals): Ladder {
  const { length } = totals.score;
  const passing = side === "pass";
  const cell = (step: number) => (passing ? length - 1 - step : step);
  const beyond = (sums: Float64Array) =>
    passing
      ? (step: number) => sums[length]! - sums[length - 1 - step]!
      : (step: number) => sums[step + 1]!;
  const wrong = beyond(passing ? totals.bad : totals.good);
  const right = beyond(passing ? totals.good : totals.bad);
  const ladder = {
    side,
    length,
    cell,
    items: beyond(totals.items),
    wrong,
    right,
    wrongWeight: beyond(passing ? totals.badWeight : totals.goodWeight),
    rightWeight: beyond(passing ? totals.goodWeight : totals.badWeight),
    trials: (step: number) => wrong(step) + right(step),
    events: wrong,
  };
  if (!isTestable(view)) return { ...ladder, trials: () => 0, events: () => 0 };
  return view.rates === undefined ? ladder : { ...ladder, ...thinnedSteps(ladder, view, totals) };
}

/** At each step, the labels thinned to the lowest rate of any item beyond that line. */
function thinnedSteps(ladder: Ladder, view: ScoredItems, { cellOf }: Totals): Steps {
  const { length } = ladder;
  const trials = new Float64Array(length);
  const events = new Float64Array(length);
  for (const { from, to, rate } of stretches(lowestRates(ladder, view, cellOf))) {
    const kept = new Float64Array(to);
    const wrong = new Float64Array(to);
    for (let item = 0; item < cellOf.length; item++) {
      const step = ladder.cell(cellOf[item]!);
      if (cellOf[item]! < 0 || step >= to || Number.isNaN(view.bad[item])) continue;
      const [good, bad] = thin(view, item, rate);
      kept[step]! += good + bad;
      wrong[step]! += ladder.side === "pass" ? bad : good;
    }
    accumulate(kept);
    accumulate(wrong);
    trials.set(kept.subarray(from), from);
    events.set(wrong.subarray(from), from);
  }
  return { length, trials: (step) => trials[step]!, events: (step) => events[step]! };
}

function lowestRates(ladder: Ladder, view: ScoredItems, cellOf: Int32Array): Float64Array {
  const lowest = new Float64Array(ladder.length).fill(1);
  for (let item = 0; item < cellOf.length; item++) {
    if (cellOf[item]! < 0) continue;
    const step = ladder.cell(cellOf[item]!);
    lowest[step] = Math.min(lowest[step]!, view.rates!.least[item]!);
  }
  for (let step = 1; step < lowest.length; step++) {
    lowest[step] = Math.min(lowest[step]!, lowest[step - 1]!);
  }
  return lowest;
}

/** Runs of steps that share a rate. Where rates are many, a run takes the lowest in it. */
function stretches(lowest: Float64Array): { from: number; to: number; rate: number }[] {
  const positive = lowest.findLast((rate) => rate > 0) ?? 1;
  const ratio = (positive / (lowest[0] || 1)) ** (1 / MOST_RATES);
  const runs = [];
  for (let from = 0, to = 1; to <= lowest.length; to++) {
    if (to < lowest.length && lowest[to]! >= lowest[from]! * ratio) continue;
    runs.push({ from, to, rate: lowest[to - 1]! });
    from = to;
  }
  return runs;
}
