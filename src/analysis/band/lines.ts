import { certifySteps } from "../../stats/certify.js";
import { type Contest, cheapest, cheapestPair, provisionalStep } from "./choose.js";
import { type Ladder, ladderOf } from "./ladder.js";
import { lineFinder } from "./readable-line.js";
import type { ScoredItems } from "./scored-items.js";
import type { Choice } from "./side.js";
import type { Totals } from "./totals.js";
import type { BandTargets } from "./types.js";

const NO_BAD_ITEM = "No labelled item is bad, so nothing shows that the line would stop one.";

/** Each side's cheapest certified line or, failing that, its best provisional one. */
export function drawLines(
  view: ScoredItems,
  totals: Totals,
  targets: BandTargets,
): { pass: Choice; fail: Choice | null } {
  const { scale } = view.group;
  const lineAt = lineFinder(scale, totals.score);
  const untestable = view.weight === null ? view.sampling.note : null;
  const certify = ({ ladder, target, loosest }: Contest) =>
    certifySteps(ladder, target, 1 - targets.confidenceLevel).filter((step) => step <= loosest);
  const choice = (contest: Contest, step: number | null, certified: boolean): Choice => {
    const line = step === null ? null : lineAt(contest.ladder, step);
    return { contest, line, certified, obstacle: untestable };
  };

  const pass = passContest(view, totals, targets);
  if (scale.passing === null) {
    const step = cheapest(pass, certify(pass));
    return { pass: choice(pass, step ?? provisionalStep(pass), step !== null), fail: null };
  }
  const fail = failContest(view, totals, targets);
  const unproven = totals.bad.at(-1) === 0 && targets.maxMissed < 1;
  const sure = cheapestPair([pass, unproven ? [] : certify(pass)], [fail, certify(fail)]);
  const passStep = sure[0] ?? provisionalStep(clearOf(pass, sure[1]));
  const failStep = sure[1] ?? provisionalStep(clearOf(fail, passStep));
  const upper = choice(pass, passStep, sure[0] !== null);
  const lower = choice(fail, failStep, sure[1] !== null);
  if (unproven) upper.obstacle ??= NO_BAD_ITEM;
  // Two lines in one gap between scores may have been rounded past each other.
  if (upper.line !== null && lower.line !== null) lower.line = Math.min(lower.line, upper.line);
  return { pass: upper, fail: lower };
}

function passContest(view: ScoredItems, totals: Totals, targets: BandTargets): Contest {
  const ladder = ladderOf("pass", view, totals);
  const maxMissed = view.group.scale.passing === null ? 1 : targets.maxMissed;
  const loosest = lastStepMissing(ladder, maxMissed);
  return { ladder, target: targets.maxFalsePass, cost: targets.costFalsePass, loosest };
}

function failContest(view: ScoredItems, totals: Totals, targets: BandTargets): Contest {
  const ladder = ladderOf("fail", view, totals);
  // Failing a score of 1 would take a line above 1, which no probability can reach.
  const topped = view.group.scale.kind !== "rating" && totals.score.at(-1) === 1;
  const loosest = ladder.length - (topped ? 2 : 1);
  return { ladder, target: targets.maxFalseFail, cost: targets.costFalseFail, loosest };
}

/** The loosest step that passes no more than this share of the bad items. */
function lastStepMissing(ladder: Ladder, maxMissed: number): number {
  const allowed = ladder.wrongWeight(ladder.length - 1) * (maxMissed + 1e-12);
  let step = ladder.length - 1;
  while (step >= 0 && ladder.wrongWeight(step) > allowed) step--;
  return step;
}

/** A side kept from the scores that the other side's step takes. */
function clearOf(contest: Contest, otherStep: number | null): Contest {
  const room = contest.ladder.length - 2 - (otherStep ?? -1);
  return { ...contest, loosest: Math.min(contest.loosest, room) };
}
