import { type Claim, showsAlone } from "../../stats/certify.js";
import type { Ladder } from "./ladder.js";

/** One side of the band, before a line is chosen. */
export interface Contest extends Claim {
  ladder: Ladder;
  /** What an error costs, in reviews. */
  cost: number;
  /** The loosest step that may be taken, whatever its error; -1 for none. */
  loosest: number;
  /** The loosest step that the tests certify; -1 for none. */
  reach: number;
}

// Sums of weights differ in their last digits where they are equal on paper.
const NOISE = 1e-9;

/** The cheapest certified step. Its own labels must show the claim too, so that its bound does. */
export function certifiedStep(contest: Contest): number | null {
  const { ladder, loosest, reach } = contest;
  const shown = (step: number) => showsAlone(ladder.events(step), ladder.trials(step), contest);
  return cheapest(contest, Math.min(loosest, reach), shown);
}

/** The cheapest step at which the labels at hand meet the target. It promises nothing. */
export function provisionalStep(contest: Contest): number | null {
  return cheapest(contest, contest.loosest, () => true);
}

/** The cheapest certified steps that take no score twice. */
export function certifiedPair(pass: Contest, fail: Contest): [number | null, number | null] {
  const [passStep, failStep] = [certifiedStep(pass), certifiedStep(fail)];
  if (failStep === null || failStep <= clearOf(fail, passStep).loosest) return [passStep, failStep];
  const lowerFail = certifiedStep(clearOf(fail, passStep));
  const higherPass = certifiedStep(clearOf(pass, failStep));
  const passFirst = saving(pass, passStep) + saving(fail, lowerFail);
  return passFirst > saving(pass, higherPass) + saving(fail, failStep)
    ? [passStep, lowerFail]
    : [higherPass, failStep];
}

/** A side kept from the scores that the other side's step takes. */
export function clearOf(contest: Contest, otherStep: number | null): Contest {
  const room = contest.ladder.length - 2 - (otherStep ?? -1);
  return { ...contest, loosest: Math.min(contest.loosest, room) };
}

/** The reviews that a line saves, less the cost of its errors. */
function saving({ ladder, cost }: Contest, step: number | null): number {
  return step === null ? 0 : ladder.rightWeight(step) + ladder.wrongWeight(step) * (1 - cost);
}

/** A line ends at a labelled score. Of two that cost the same, the one that decides more wins. */
function cheapest(contest: Contest, last: number, allowed: (step: number) => boolean) {
  const { ladder, target } = contest;
  let best: number | null = null;
  let [mostSaved, previous] = [-Infinity, 0];
  for (let step = 0; step <= last; step++) {
    const wrong = ladder.wrongWeight(step);
    const weight = wrong + ladder.rightWeight(step);
    if (weight === previous) continue;
    previous = weight;
    const saved = saving(contest, step);
    if (wrong > target * weight + NOISE || saved < mostSaved - NOISE || !allowed(step)) continue;
    best = step;
    mostSaved = saved;
  }
  return best;
}
