import { binomialCdf } from "./binomial.js";
import { firstPassage } from "./first-passage.js";
import { TailWalk } from "./tail-walk.js";

/** Ever larger sets of trials, each holding the one before, with the events among them. */
export interface Steps {
  length: number;
  trials(step: number): number;
  events(step: number): number;
}

/** What is to be shown: a rate of events of at most `target`, wrongly with chance at most `risk`. */
export interface Claim {
  target: number;
  risk: number;
}

/** One binomial test in the sequence. */
interface Look {
  step: number;
  trials: number;
  /** Its part in the risk, relative to the others. */
  weight: number;
  /** Its p-value over its weight. */
  ratio: number;
  /** The weight of this look and all later ones. */
  weightOnward: number;
}

// Up to these sizes every step is a look, and their joint risk is worked out exactly.
const EXACT_TRIALS = 2000;
const EXACT_EVENTS = 100;
// Beyond, looks are this far apart and their risks are simply added.
const SPACING = 1.02;
// A look with twice the trials gets a sixteenth of the weight. Powers from 3 to 5 do about as well.
const DECAY = 4;

/**
 * The last step up to which the rate of events is shown to be within the target, or `from - 1`.
 *
 * A weighted step-down test on the least p-value (Westfall and Young). Each round takes the most
 * convincing look that is left, and asks how often any look left would be so convincing if the
 * rate were just the target. If that is within the risk, the steps up to that look are certified.
 * It assumes that later trials are no less likely to be events. Proof: docs/methods/bands.md.
 *
 * @param favoured Looks with up to this many trials get full weight. It must not depend on events.
 */
export function certifiedReach(steps: Steps, claim: Claim, favoured: number, from = 0): number {
  const looks = looksAt(steps, claim, favoured, from);
  let left = 0;
  for (const best of leastOnward(looks)) {
    if (!isConvincing(looks, left, looks[best]!, claim)) break;
    left = best + 1;
  }
  return looks[left - 1]?.step ?? from - 1;
}

/** The fewest trials that can show the claim, which they do if none is an event. */
export function fewestTrials({ target, risk }: Claim): number {
  return Math.ceil(Math.log(risk) / Math.log1p(-target) - 1e-9);
}

/** Whether one exact binomial test, with the whole risk, shows the claim. */
export function showsAlone(events: number, trials: number, { target, risk }: Claim): boolean {
  const shortfall = trials * target - events;
  // Chernoff's bound settles the clear cases at a fraction of the cost.
  if (shortfall > Math.sqrt(-2 * trials * target * Math.log(risk))) return true;
  return trials > 0 && binomialCdf(events, trials, target) <= risk;
}

function exactUpTo(target: number): number {
  return Math.min(EXACT_TRIALS, EXACT_EVENTS / -Math.log1p(-target));
}

function looksAt(steps: Steps, claim: Claim, favoured: number, from: number): Look[] {
  const [fewest, exact] = [fewestTrials(claim), exactUpTo(claim.target)];
  const full = Math.max(favoured, fewest);
  const walk = new TailWalk(claim.target);
  const looks: Look[] = [];
  for (let step = from, edge = exact; step < steps.length; step++) {
    const trials = steps.trials(step);
    while (edge < trials) edge *= SPACING;
    const next = step + 1 < steps.length ? steps.trials(step + 1) : Infinity;
    if (trials < fewest || next <= (trials <= exact ? trials : edge)) continue;
    const events = steps.events(step);
    const tail =
      trials <= exact
        ? walk.moveTo(trials, events).tail
        : binomialCdf(events, trials, claim.target);
    const weight = trials <= full ? 1 : (full / trials) ** DECAY;
    looks.push({ step, trials, weight, ratio: Math.max(0, tail) / weight, weightOnward: 0 });
  }
  looks.reduceRight((later, look) => (look.weightOnward = later + look.weight), 0);
  return looks;
}

/** The looks that no later one beats: in order, the most convincing of each round. */
function leastOnward(looks: readonly Look[]): number[] {
  const found: number[] = [];
  for (let index = looks.length - 1, least = Infinity; index >= 0; index--) {
    if (looks[index]!.ratio >= least) continue;
    least = looks[index]!.ratio;
    found.push(index);
  }
  return found.reverse();
}

function isConvincing(looks: readonly Look[], left: number, best: Look, claim: Claim): boolean {
  const { target, risk } = claim;
  if (best.ratio * looks[left]!.weightOnward <= risk) return true;
  // Its own test must pass, and no look may have a level that every outcome reaches.
  if (best.ratio * best.weight > risk || best.ratio * looks[left]!.weight >= 1) return false;
  const exact = exactUpTo(target);
  const near = looks.slice(left).filter(({ trials }) => trials <= exact);
  const farRisk = best.ratio * (looks[left + near.length]?.weightOnward ?? 0);
  const checkpoints = near.map(({ trials, weight }) => ({ trials, level: best.ratio * weight }));
  return farRisk <= risk && farRisk + firstPassage(checkpoints, target) <= risk;
}
