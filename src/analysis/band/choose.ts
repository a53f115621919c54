import type { Ladder } from "./ladder.js";

/** One side of the band, before a line is chosen. */
export interface Contest {
  ladder: Ladder;
  target: number;
  /** What an error costs, in reviews. */
  cost: number;
  /** The loosest step that may be taken, whatever its error; -1 for none. */
  loosest: number;
}

// Sums of weights differ in their last digits where they are equal on paper.
const NOISE = 1e-9;

/** The reviews that a line saves, less the cost of its errors. */
function saving({ ladder, cost }: Contest, step: number): number {
  return ladder.rightWeight(step) + ladder.wrongWeight(step) * (1 - cost);
}

/** The cheapest of the given steps, in rising order. A tie goes to the one that decides more. */
export function cheapest(contest: Contest, steps: readonly number[]): number | null {
  let best: number | null = null;
  for (const step of steps) {
    if (best === null || saving(contest, step) >= saving(contest, best) - NOISE) best = step;
  }
  return best;
}

/** The cheapest pair of steps that take no score twice. Both sides get a line if both can. */
export function cheapestPair(
  [pass, passSteps]: [Contest, number[]],
  [fail, failSteps]: [Contest, number[]],
): [number | null, number | null] {
  const apart = (passStep: number) => (step: number) => passStep + step + 2 <= pass.ladder.length;
  const alone = [cheapest(pass, passSteps), cheapest(fail, failSteps)] as const;
  if (alone[0] === null || alone[1] === null || apart(alone[0])(alone[1])) return [...alone];
  const pairs = passSteps.flatMap((passStep) => {
    const failStep = cheapest(fail, failSteps.filter(apart(passStep)));
    if (failStep === null) return [];
    return [{ passStep, failStep, saved: saving(pass, passStep) + saving(fail, failStep) }];
  });
  const best = pairs.toSorted((a, b) => a.saved - b.saved).at(-1);
  if (best !== undefined) return [best.passStep, best.failStep];
  return saving(pass, alone[0]) > saving(fail, alone[1]) ? [alone[0], null] : [null, alone[1]];
}

/** The cheapest step at which the labels at hand meet the target. It promises nothing. */
export function provisionalStep(contest: Contest): number | null {
  const { ladder, target, loosest } = contest;
  let best: number | null = null;
  let bestSaving = -Infinity;
  let previous = 0;
  for (let step = 0; step <= loosest; step++) {
    const wrong = ladder.wrongWeight(step);
    const weight = wrong + ladder.rightWeight(step);
    if (weight === previous) continue;
    previous = weight;
    if (wrong > target * weight + NOISE || saving(contest, step) < bestSaving - NOISE) continue;
    [best, bestSaving] = [step, saving(contest, step)];
  }
  return best;
}
