import { type Dataset, type Group, isLabelled } from "../../model/dataset.js";
import { chosenRun } from "../../model/item.js";
import { statesProbabilities } from "../../model/scale.js";
import { knownRate, rateOf } from "../../stats/difference.js";
import { MeanSums } from "../../stats/mean.js";
import { normalTail } from "../../stats/normal.js";
import { positionsWhere } from "../../stats/sample.js";
import { ownVerdict } from "../measure/terms.js";
import type { Decide } from "../pairing/best-cut.js";
import { listPaired, scoreOf } from "../pairing/listing.js";
import { DecisionCounts, runsOf } from "../pairing/repeats.js";
import { classMap, shareClasses } from "../pairing/scales.js";
import { isAlias } from "./findings.js";
import { rateShift, type Shift } from "./tests.js";
import type { Flips } from "./types.js";
import { type Frame, zoneOf } from "./watched.js";

/** Scores move by a few hundredths between identical calls. A flip within this is no change. */
const JITTER = 0.1;
/** The flips allowed without repeats to go by: beyond the jitter, or of any size. */
const ALLOWED = { beyondJitter: 0.02, any: 0.2 };
const ENOUGH_REPEATED = 20;

type Pair = readonly [Group, Group];
type Evidence = Omit<Shift, "from" | "to">;

/** The decisions that differ between two groups with the same item table, and a test of them. */
export function flipsOf(
  dataset: Dataset,
  pair: Pair,
  frame: Frame,
  { seed, rerunFlips }: { seed: number; rerunFlips: number | undefined },
): { flips: Flips; shift: Evidence | null } | null {
  const deciders = decidersOf(pair, frame);
  if (deciders === null) return null;
  const { items } = pair[0];
  const move = (item: number) =>
    Math.abs(scoreOf(pair[1], item, seed) - scoreOf(pair[0], item, seed));
  const decision = (side: 0 | 1, item: number) =>
    deciders[side](item, chosenRun(pair[side].items, item, seed));
  const [any, beyondJitter] = [new MeanSums(), new MeanSums()];
  let labelled = 0;
  const flipped = positionsWhere(items.length, (item) => {
    const moved = move(item);
    if (Number.isNaN(moved)) return false;
    const differs = decision(0, item) !== decision(1, item);
    any.add(items.count[item]!, 1, Number(differs), 1);
    beyondJitter.add(items.count[item]!, 1, Number(differs && moved > JITTER + 1e-9), 1);
    if (isLabelled(items, item)) labelled += items.count[item]!;
    return differs;
  });
  if (any.units === 0) return null;

  const measured = againstRepeats(pair, deciders);
  const against = (allowed: number, sums: MeanSums): Evidence => ({
    items: sums.units,
    ...rateShift(knownRate(allowed), rateOf(sums)),
  });
  const assumed = (): Evidence | null => {
    if (rerunFlips !== undefined) return against(rerunFlips, any);
    // Labels say whether the flips made anything worse, with no guess about noise.
    if (labelled >= any.units / 2) return null;
    const steady = pair.every(({ scale }) => statesProbabilities(scale)) && !isRerun(pair);
    return steady ? against(ALLOWED.beyondJitter, beyondJitter) : against(ALLOWED.any, any);
  };
  const listed = listPaired(dataset, pair, flipped, (item) => -move(item), seed);
  return {
    flips: { ...listed, among: any.units, rerun: measured?.before ?? null },
    shift: measured ?? assumed(),
  };
}

/** One pinned version run twice, whose flips are by its own account noise. */
function isRerun([{ key: first }, { key: second }]: Pair): boolean {
  const pinned = first.version !== null && !isAlias(first.version);
  return pinned && first.version === second.version && first.rubric === second.rubric;
}

function decidersOf([before, after]: Pair, { rule }: Frame): [Decide, Decide] | null {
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

/** Flips between the versions, less those between repeats of one version. */
function againstRepeats(pair: Pair, deciders: [Decide, Decide]): Evidence | null {
  const { items } = pair[0];
  const [first, second] = pair.map((group, side) => new DecisionCounts(group, deciders[side]!));
  const [excess, noise] = [new MeanSums(), new MeanSums()];
  for (let item = 0; item < items.length; item++) {
    if (runsOf(pair[0], item) + runsOf(pair[1], item) < 3) continue;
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
