import { statesProbabilities } from "../../model/scale.js";
import { knownRate } from "../../stats/difference.js";
import { MeanSums } from "../../stats/mean.js";
import { normalTail } from "../../stats/normal.js";
import type { Decide } from "../pairing/best-cut.js";
import type { Aligned } from "../pairing/match.js";
import { DecisionCounts, runsOf } from "../pairing/repeats.js";
import { isAlias } from "./findings.js";
import { rateShift, type UndatedShift } from "./tests.js";

/** Scores move by a few hundredths between identical calls. A move of up to 0.1 is not far. */
export const JITTER = 0.1 + 1e-9;
/** The far flips that a grader whose other scores hold still may make. */
const STEADY_FLIPS = 0.02;
/** Two runs reverse this many answers if the grader is wrong on a fifth, at random each time. */
const NOISY_REVERSALS = 1 / 3;
const ENOUGH_REPEATED = 20;
const ENOUGH_UNSURE = 10;

/** Of the items that two versions both answered. */
export interface FlipCounts {
  items: number;
  labelled: number;
  /** The decision differs; it does and the score moved far; the score did and it does not. */
  flipped: number;
  flippedFar: number;
  movedFar: number;
  /** The grader's own answer differs, whatever the policy. */
  reversed: number;
  /** The score is near one half, and did not move far. */
  unsureAndStill: number;
}

/** Flips between the versions, less those between repeats of one version. */
export function againstRepeats(groups: Aligned, deciders: readonly Decide[]): UndatedShift | null {
  const { items } = groups[0];
  const [first, second] = groups.map((group, side) => new DecisionCounts(group, deciders[side]!));
  const [excess, noise] = [new MeanSums(), new MeanSums()];
  for (let item = 0; item < items.length; item++) {
    if (runsOf(groups[0], item) + runsOf(groups[1], item) < 3) continue;
    const between = first!.read(item).flipChanceWith(second!.read(item));
    const own = [first!.flipChance, second!.flipChance].filter((chance) => !Number.isNaN(chance));
    if (own.length === 0 || Number.isNaN(between)) continue;
    const within = (own[0]! + own.at(-1)!) / 2;
    noise.add(items.count[item]!, 1, within, 1);
    excess.add(items.count[item]!, 1, between - within, 1);
  }
  if (excess.units < ENOUGH_REPEATED) return null;
  const { mean, variance } = excess.padded(-1, 1);
  return {
    items: excess.units,
    before: noise.mean,
    after: noise.mean + excess.mean,
    difference: excess.meanInterval(-1, 1),
    p: normalTail(Math.abs(mean) / Math.sqrt(variance)),
  };
}

export function againstShare(allowed: number, flips: number, { items }: FlipCounts): UndatedShift {
  return { items, ...rateShift(knownRate(allowed), { rate: flips / items, trials: items }) };
}

/** With no repeats, flips are held to the most noise that the other items leave room for. */
export function againstAnyNoise(groups: Aligned, counts: FlipCounts): UndatedShift {
  return isSteady(groups, counts)
    ? againstShare(STEADY_FLIPS, counts.flippedFar, counts)
    : againstShare(NOISY_REVERSALS, counts.reversed, counts);
}

/** Noise that throws some scores far across a line throws others as far without crossing one. */
function isSteady(groups: Aligned, { flippedFar, movedFar, unsureAndStill }: FlipCounts): boolean {
  const canShow = groups.every(({ scale }) => statesProbabilities(scale)) && !isRerun(groups);
  return canShow && unsureAndStill >= ENOUGH_UNSURE && 4 * movedFar <= flippedFar;
}

/** One pinned version run twice, whose flips are by its own account noise. */
function isRerun([{ key: first }, { key: second }]: Aligned): boolean {
  const pinned = first.version !== null && !isAlias(first.version);
  return pinned && first.version === second.version && first.rubric === second.rubric;
}
