import { type Dataset, isLabelled } from "../../model/dataset.js";
import { chosenRun } from "../../model/item.js";
import type { GradedCheck } from "../../model/policy.js";
import { positionsWhere } from "../../stats/sample.js";
import { ownVerdict } from "../measure/terms.js";
import type { Decide } from "../pairing/best-cut.js";
import type { Pair } from "../pairing/graded.js";
import { listPaired, scoreOf } from "../pairing/listing.js";
import type { Aligned } from "../pairing/match.js";
import { pairedSamples } from "../pairing/measures.js";
import { classMap, shareClasses } from "../pairing/scales.js";
import { flipFindings } from "./findings.js";
import { againstAnyNoise, againstRepeats, againstShare, type FlipCounts, JITTER } from "./noise.js";
import type { Settings } from "./series.js";
import type { UndatedShift } from "./tests.js";
import type { Finding, Flips } from "./types.js";
import { pairedShift } from "./version-tests.js";
import { rightDecision, zoneOf } from "./watched.js";

interface Flipped {
  flips: Flips;
  shift: UndatedShift | null;
  findings: Finding[];
}

/** The decisions that differ between two versions on the same items, and a test of them. */
export function flipsOf(
  dataset: Dataset,
  pair: Pair,
  rule: GradedCheck | null,
  { seed, rerunFlips, minChange }: Settings,
): Flipped | null {
  const groups = [pair[0].group, pair[1].group] as const;
  const deciders = decidersOf(groups, rule);
  if (deciders === null) return null;
  const { rows, counts } = countFlips(groups, deciders, decidersOf(groups, null) ?? deciders, seed);
  if (counts.items === 0) return null;
  const measured = againstRepeats(groups, deciders);
  const listed = listPaired(dataset, groups, rows, (item) => -moveOf(groups, item, seed), seed);
  const flips = { ...listed, among: counts.items, rerun: measured?.before ?? null };
  const judged = (shift: UndatedShift | null) => ({ flips, shift, findings: [] });

  if (measured) return judged(measured);
  if (rerunFlips !== undefined) return judged(againstShare(rerunFlips, counts.flipped, counts));
  // Labels say whether the flips made anything worse, with no guess about noise.
  if (pair[0].weight !== null && counts.labelled >= counts.items / 2) {
    return judged(rule && towardsLabels(pair, rule, counts));
  }
  const shift = againstAnyNoise(groups, counts);
  const isOpen =
    counts.flippedFar >= minChange * counts.items && shift.difference.value < minChange;
  return { flips, shift, findings: isOpen ? flipFindings(flips) : [] };
}

function moveOf([before, after]: Aligned, item: number, seed: number): number {
  return Math.abs(scoreOf(after, item, seed) - scoreOf(before, item, seed));
}

/** The policy's decisions, or else each version's own answers. */
function decidersOf([before, after]: Aligned, rule: GradedCheck | null): Decide[] | null {
  const [first, second] = [before, after].map((group) =>
    rule ? zoneOf(group, rule) : ownVerdict(group),
  );
  if (first && second) return [(_, row) => first(row), (_, row) => second(row)];
  const hasRatings = before.scale.kind === "rating" || after.scale.kind === "rating";
  if (hasRatings || !shareClasses(before.scale, after.scale)) return null;
  const map = classMap(after.scale, before.scale);
  return [
    (_, row) => before.answers.predicted[row]!,
    (_, row) => map[after.answers.predicted[row]!]!,
  ];
}

function countFlips(groups: Aligned, decisions: Decide[], answers: Decide[], seed: number) {
  const [before, after] = groups;
  const { items } = before;
  const counts: FlipCounts = {
    items: 0,
    labelled: 0,
    flipped: 0,
    flippedFar: 0,
    movedFar: 0,
    reversed: 0,
    unsureAndStill: 0,
  };
  const rows = positionsWhere(items.length, (item) => {
    const [first, second] = [chosenRun(items, item, seed), chosenRun(after.items, item, seed)];
    const score = before.answers.score[first]!;
    const move = Math.abs(after.answers.score[second]! - score);
    if (Number.isNaN(move)) return false;
    const count = items.count[item]!;
    const flipped = decisions[0]!(item, first) !== decisions[1]!(item, second);
    counts.items += count;
    if (isLabelled(items, item)) counts.labelled += count;
    if (flipped) counts.flipped += count;
    if (answers[0]!(item, first) !== answers[1]!(item, second)) counts.reversed += count;
    if (move > JITTER) counts[flipped ? "flippedFar" : "movedFar"] += count;
    else if (score > 0.3 && score < 0.7) counts.unsureAndStill += count;
    return flipped;
  });
  return { rows, counts };
}

/** Noise moves as many decisions away from the labels as towards them. Any excess is no noise. */
function towardsLabels(pair: Pair, rule: GradedCheck, counts: FlipCounts): UndatedShift | null {
  const samples = pairedSamples(pair, (graded) => rightDecision(graded, rule));
  const shift = samples && pairedShift(samples);
  if (shift === null) return null;
  const after = Math.max(counts.flipped / counts.items, shift.difference.value);
  return { ...shift, before: Math.min(1, after - shift.difference.value), after };
}
