import type { BandTargets } from "../../model/policy.js";
import { type Contest, certifiedPair, certifiedStep, clearOf, provisionalStep } from "./choose.js";
import { type Ladder, ladderOf } from "./ladder.js";
import { reachOf } from "./reach.js";
import { lineFinder } from "./readable-line.js";
import type { ScoredItems } from "./scored-items.js";
import type { Totals } from "./totals.js";

/** A side's line, and whether the tests certified it. */
export interface Choice {
  contest: Contest;
  /** Null where not even the labels at hand meet the target. */
  step: number | null;
  line: number | null;
  certified: boolean;
  /** Whether it is held back only because no labelled item is bad. */
  untried: boolean;
}

/** Each side's cheapest certified line or, failing that, its best provisional one. */
export function drawLines(
  view: ScoredItems,
  totals: Totals,
  targets: BandTargets,
): { pass: Choice; fail: Choice | null } {
  const lineAt = lineFinder(view.group.scale, totals.score);
  const choice = (contest: Contest, sure: number | null, otherStep: number | null): Choice => {
    const step = sure ?? provisionalStep(clearOf(contest, otherStep));
    const line = step === null ? null : lineAt(contest.ladder, step);
    return { contest, step, line, certified: sure !== null, untried: false };
  };
  const pass = passContest(view, totals, targets);
  if (view.group.scale.passing === null) {
    return { pass: choice(pass, certifiedStep(pass), null), fail: null };
  }
  const fail = failContest(view, totals, targets);
  const untried = totals.bad.at(-1) === 0 && targets.maxMissed < 1;
  const [passStep, failStep] = certifiedPair(untried ? { ...pass, reach: -1 } : pass, fail);
  const upper = { ...choice(pass, passStep, failStep), untried };
  const lower = choice(fail, failStep, upper.step);
  // Two lines in one gap between scores may have been rounded past each other.
  if (upper.line !== null && lower.line !== null) lower.line = Math.min(lower.line, upper.line);
  return { pass: upper, fail: lower };
}

function passContest(view: ScoredItems, totals: Totals, targets: BandTargets): Contest {
  const { scale } = view.group;
  const ladder = ladderOf("pass", view, totals);
  const claim = { target: targets.maxFalsePass, risk: 1 - targets.confidenceLevel };
  const loosest = lastStepMissing(ladder, scale.passing === null ? 1 : targets.maxMissed);
  const reach = reachOf(ladder, claim, scale, totals.score);
  return { ...claim, ladder, cost: targets.costFalsePass, loosest, reach };
}

function failContest(view: ScoredItems, totals: Totals, targets: BandTargets): Contest {
  const { scale } = view.group;
  const ladder = ladderOf("fail", view, totals);
  const claim = { target: targets.maxFalseFail, risk: 1 - targets.confidenceLevel };
  // Failing a score of 1 would take a line above 1, which no probability can reach.
  const topped = scale.kind !== "rating" && totals.score.at(-1) === 1;
  const reach = reachOf(ladder, claim, scale, totals.score);
  const loosest = ladder.length - (topped ? 2 : 1);
  return { ...claim, ladder, cost: targets.costFalseFail, loosest, reach };
}

/** The loosest step that passes no more than this share of the bad items. */
function lastStepMissing(ladder: Ladder, maxMissed: number): number {
  const allowed = ladder.wrongWeight(ladder.length - 1) * (maxMissed + 1e-12);
  let step = ladder.length - 1;
  while (step >= 0 && ladder.wrongWeight(step) > allowed) step--;
  return step;
}
