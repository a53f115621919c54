import type { Dataset } from "../../model/dataset.js";
import { evidenceAt } from "./judge.js";
import { labelsNeeded } from "./labels-needed.js";
import type { Side } from "./ladder.js";
import type { Choice } from "./lines.js";
import { listItems } from "./listing.js";
import type { ScoredItems } from "./scored-items.js";
import { isTooWeak } from "./too-weak.js";
import { badItems } from "./totals.js";
import type { BandSide } from "./types.js";

const REASONS = {
  tooWeak: "The labels show that every line either errs too often or decides next to nothing.",
  untried:
    "No labelled item is bad, so nothing shows that the line would stop one. Label some that are.",
  missesTooMany: "Every line would let too many of the bad items through.",
  unmet: "No line meets the target on the labels so far.",
  tooFew: "There are too few labels beyond the line to be sure.",
  thinned:
    "Only labels drawn at the lowest sample rate count in full, and there are too few of them beyond the line.",
  bestOfMany: "The line meets the target, but as the best of many it needs more labels to be sure.",
};

const NO_FORECAST = "It is too early to say how many more labels would do, or whether any would.";

/** One side of the band, with its evidence and, if it is not certified, what would help. */
export function describeSide(dataset: Dataset, view: ScoredItems, choice: Choice): BandSide {
  const { contest, certified } = choice;
  const { ladder, target, risk } = contest;
  const open = !certified && view.weight !== null;
  const tooWeak = open && isTooWeak(contest);
  const [step, line] = tooWeak ? [null, null] : [choice.step, choice.line];
  const { items, errors, errorRate, high, share } = evidenceAt(ladder, step ?? -1, risk);
  // No count of labels is sure to turn up a bad item.
  const forecast = open && !tooWeak && !(choice.untried && contest.reach >= 0);
  const needed = forecast ? labelsNeeded(contest) : null;
  const why = tooWeak ? REASONS.tooWeak : whyNot(view, choice, items, high);
  return {
    status: line === null ? "none" : certified ? "certified" : "provisional",
    line,
    target,
    items,
    errors,
    errorRate,
    bound: high,
    share,
    reason: certified ? null : forecast && needed === null ? `${why} ${NO_FORECAST}` : why,
    labelsNeeded: needed,
    tooWeak,
    disagreements:
      errors === 0 ? { total: 0, items: [] } : listErrors(dataset, view, ladder.side, line!),
  };
}

function whyNot(view: ScoredItems, choice: Choice, items: number, bound: number | null): string {
  const { contest, step, untried } = choice;
  if (view.weight === null && bound === null) return view.sampling.note!;
  if (untried) return REASONS.untried;
  if (step === null) {
    const blocked = contest.ladder.side === "pass" && contest.loosest < 0;
    return blocked ? REASONS.missesTooMany : REASONS.unmet;
  }
  if ((bound ?? 1) <= contest.target) return REASONS.bestOfMany;
  return contest.ladder.trials(step) < items / 2 ? REASONS.thinned : REASONS.tooFew;
}

function listErrors(dataset: Dataset, view: ScoredItems, side: Side, line: number) {
  const { score, count } = view;
  const passed = (item: number) => (score[item]! >= line ? badItems(view, item) : 0);
  const failed = (item: number) => (score[item]! < line ? count[item]! - badItems(view, item) : 0);
  return side === "pass"
    ? listItems(dataset, view, passed, (item) => -score[item]!)
    : listItems(dataset, view, failed, (item) => score[item]!);
}
