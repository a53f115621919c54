import type { Segment } from "../../stats/segments.js";
import { type Pool, scoreRange } from "./pool.js";

const LABEL_MORE =
  "Label a random sample of all items, whatever their score: `calibrant sample` picks one, and so does the gate's audit.";

export const NOTES = {
  unlabelled: `No item has a label. ${LABEL_MORE}`,
  rates: "Labels are weighted by their sample_rate, to stand for all items.",
  waiting:
    "Some items sent for labelling have no label yet; labelled items with like scores stand in for them.",
  firstSet: "Labels without a sample_rate look like a random draw, and count as one.",
  firstSetOnly:
    "Only the labels without a sample_rate are used, since they look like a random draw. The rest cannot stand for all items without an audit of every range of scores.",
  ownOnly:
    "Labels without a sample_rate are not known to be a random draw, so each stands for itself.",
  looksRandom:
    "Only some items are labelled. Their scores look like a random draw, so they stand for all.",
  random: "Only some items are labelled, and --sampled says that they were chosen at random.",
  byScore: "Labels were chosen by score, so each is weighted by how many items scored like it.",
  notRandom: `The labelled items' scores are not a random draw from all scores, so they cannot stand for all items. ${LABEL_MORE} Or say how they were chosen, with a sample_rate column or --sampled.`,
  noAudit: `Only items sure to be labelled (sample_rate 1) have labels, so nothing is known about the rest. ${LABEL_MORE}`,
  misfit: `Weighted by sample_rate, the labelled items' scores do not match those of all items. Label the items still waiting, or correct the rates: an item that was sure to be labelled has a rate of 1, even if it was also audited. Otherwise: ${LABEL_MORE}`,
  shortAudit: `There are far more unlabelled items than the sample rates imply. Label the audited items still waiting, or leave out the items that had no chance of a label. Otherwise: ${LABEL_MORE}`,
  oneOutcome: `Every label came out the same way, against many of the grader's answers, as if only such items had been labelled. ${LABEL_MORE} Or, if they were chosen at random, say so with --sampled random.`,
};

export function gapNote(pool: Pool, gaps: readonly Pick<Segment, "from" | "to">[]): string {
  const ranges = gaps.slice(0, 3).map(({ from, to }) => scoreRange(pool, from, to));
  return `No item with a score ${ranges.join(" or ")} has a label, so nothing is known about those. ${LABEL_MORE}`;
}
