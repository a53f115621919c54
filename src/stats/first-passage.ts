import { TailWalk } from "./tail-walk.js";

/** A count of trials at which the lower binomial tail is read, and the level that it must reach. */
export interface Checkpoint {
  trials: number;
  level: number;
}

// A level that was worked out from a tail must count as reached by that very tail.
const SLACK = 1 + 1e-9;

/**
 * The exact chance that, in one run of trials at `rate`, the tail reaches its level at any of the
 * checkpoints. It is far less than the sum of the levels, since the checkpoints share their trials.
 *
 * @param checkpoints In rising order of trials, with levels under 1.
 */
export function firstPassage(checkpoints: readonly Checkpoint[], rate: number): number {
  const deadlines = passageTrials(checkpoints, rate);
  // Entry k is the chance of k events so far, and no level reached yet.
  const running = new Float64Array(deadlines.length + 1);
  running[0] = 1;
  let [chance, trials] = [0, 0];
  for (let fewest = 0; fewest < deadlines.length; fewest++) {
    for (; trials < deadlines[fewest]!; trials++) {
      for (let events = Math.min(trials + 1, deadlines.length); events > fewest; events--) {
        running[events] = running[events]! * (1 - rate) + running[events - 1]! * rate;
      }
      running[fewest]! *= 1 - rate;
    }
    chance += running[fewest]!;
  }
  return chance;
}

/** For 0, 1, 2… events, the first checkpoint at which so few reach the level. */
function passageTrials(checkpoints: readonly Checkpoint[], rate: number): number[] {
  const deadlines: number[] = [];
  const walk = new TailWalk(rate);
  for (const { trials, level } of checkpoints) {
    while (deadlines.length < trials) {
      if (walk.moveTo(trials, deadlines.length).tail > level * SLACK) break;
      deadlines.push(trials);
    }
  }
  return deadlines;
}
