import type { Dataset } from "../../model/dataset.js";
import type { Contest } from "./choose.js";
import { isBeyond, judgeLine, type LineEvidence } from "./judge.js";
import { listItems } from "./listing.js";
import { type Outlook, outlook } from "./outlook.js";
import type { ScoredItems } from "./scored-items.js";
import { badItems } from "./totals.js";
import type { BandSide, BandTargets } from "./types.js";

/** A side's line, and whether the tests certified it. */
export interface Choice {
  contest: Contest;
  line: number | null;
  certified: boolean;
  /** Why no test could certify a line, whatever its errors. */
  obstacle: string | null;
}

const NO_LINE = { items: 0, errors: 0, errorRate: null, high: null, share: 0 };

/** One side of the band, with its evidence and, if it is not certified, what would help. */
export function describeSide(
  dataset: Dataset,
  view: ScoredItems,
  { contest, line: best, certified, obstacle }: Choice,
  { confidenceLevel }: BandTargets,
): BandSide {
  const { ladder, target } = contest;
  const ahead = certified ? null : outlook(contest, 1 - confidenceLevel);
  const line = ahead?.tooWeak ? null : best;
  const evidence =
    line === null ? null : judgeLine(view, ladder.side, line, target, confidenceLevel);
  const { items, errors, errorRate, high, share } = evidence ?? NO_LINE;
  return {
    status: line === null ? "none" : certified ? "certified" : "provisional",
    line,
    target,
    items,
    errors,
    errorRate,
    bound: high,
    share,
    reason: ahead === null ? null : (obstacle ?? whyNot(contest, evidence, ahead)),
    labelsNeeded: ahead?.labelsNeeded ?? null,
    tooWeak: ahead?.tooWeak ?? false,
    disagreements:
      line === null ? { total: 0, items: [] } : listErrors(dataset, view, contest, line),
  };
}

function whyNot({ loosest, target }: Contest, evidence: LineEvidence | null, ahead: Outlook) {
  if (ahead.tooWeak) {
    return "The labels show too many errors even at the grader's most extreme scores.";
  }
  if (loosest < 0) return "Every line would let too many of the bad items through.";
  if (evidence === null) return "No line meets the target on the labels so far.";
  if ((evidence.high ?? 1) > target) return "There are too few labels beyond the line to be sure.";
  return "The line meets the target, but as the best of many tried it needs more labels to be sure.";
}

function listErrors(dataset: Dataset, view: ScoredItems, { ladder }: Contest, line: number) {
  const passing = ladder.side === "pass";
  const errors = (item: number) => {
    if (!isBeyond(ladder.side, line, view.score[item]!)) return 0;
    return passing ? badItems(view, item) : view.count[item]! - badItems(view, item);
  };
  return listItems(dataset, view, errors, (item) => view.score[item]! * (passing ? -1 : 1));
}
