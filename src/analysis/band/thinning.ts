import { itemDraw } from "../../model/item.js";
import type { Steps } from "../../stats/certify.js";
import { drawBinomial } from "../../stats/draw-binomial.js";
import { mix } from "../../stats/random.js";
import type { Side } from "./ladder.js";
import type { ScoredItems } from "./scored-items.js";
import { accumulate, badItems } from "./totals.js";

type StepOf = (item: number) => number;

// Each rate to thin to costs a pass over the labels, so rates closer than this share one.
const CLOSE = 0.8;

/**
 * An exact test cannot take weighted counts. Keeping each label with a chance that evens out the
 * rates leaves a random sample, which it can take. The lowest rate beyond a line falls as the line
 * loosens; there is a sample for each, reaching as far as that rate holds.
 */
export function thinnedSamples(
  view: ScoredItems,
  side: Side,
  stepOf: StepOf,
  steps: number,
): Steps[] {
  return stretches(lowestRates(view, stepOf, steps)).map(({ length, rate }) => {
    const [trials, events] = [new Float64Array(length), new Float64Array(length)];
    for (let item = 0; item < view.score.length; item++) {
      const step = Number.isNaN(view.bad[item]! + view.score[item]!) ? length : stepOf(item);
      if (step >= length) continue;
      const [good, bad] = thin(view, item, rate);
      trials[step]! += good + bad;
      events[step]! += side === "pass" ? bad : good;
    }
    accumulate(trials);
    accumulate(events);
    return { length, trials: (step) => trials[step]!, events: (step) => events[step]! };
  });
}

/** The good and bad items that a labelled row keeps. */
function thin(view: ScoredItems, item: number, rate: number): [number, number] {
  const bad = badItems(view, item);
  const good = view.count[item]! - bad;
  const own = view.rates!.own[item]!;
  if (own <= rate) return [good, bad];
  const keep = (count: number, seed: number) =>
    count && drawBinomial(itemDraw(view.group.items, item, "thinning", seed), count, rate / own);
  // A row of one item draws alike whatever its label.
  const badSeed = good > 0 && bad > 0 ? mix(view.seed, 0) : view.seed;
  return [keep(good, view.seed), keep(bad, badSeed)];
}

function lowestRates({ score, rates }: ScoredItems, stepOf: StepOf, steps: number): Float64Array {
  const lowest = new Float64Array(steps).fill(1);
  for (let item = 0; item < score.length; item++) {
    const least = rates!.least[item]!;
    if (least >= 1 || Number.isNaN(score[item])) continue;
    const step = stepOf(item);
    if (least < lowest[step]!) lowest[step] = least;
  }
  for (let step = 1; step < steps; step++) {
    lowest[step] = Math.min(lowest[step]!, lowest[step - 1]!);
  }
  return lowest;
}

function stretches(lowest: Float64Array): { length: number; rate: number }[] {
  const found = [];
  for (let first = 0, length = 1; length <= lowest.length; length++) {
    if (length < lowest.length && lowest[length]! >= lowest[first]! * CLOSE) continue;
    found.push({ length, rate: lowest[length - 1]! });
    first = length;
  }
  return found;
}
