import { itemDraw } from "../../model/item.js";
import { drawBinomial } from "../../stats/draw-binomial.js";
import { mix } from "../../stats/random.js";
import type { ScoredItems } from "./scored-items.js";
import { badItems } from "./totals.js";

/**
 * The good and bad items that a labelled row keeps when labels are thinned to the rate `lowest`.
 * What is kept is a random sample, which an exact test needs: it cannot take weighted counts.
 */
export function thin(view: ScoredItems, item: number, lowest: number): [number, number] {
  const bad = badItems(view, item);
  const good = view.count[item]! - bad;
  const own = view.rates?.own[item] ?? 0;
  if (own <= lowest) return [good, bad];
  const keep = (count: number, seed: number) =>
    drawBinomial(itemDraw(view.group.items, item, "thinning", seed), count, lowest / own);
  // A row of one item draws alike whatever its label.
  const badSeed = good > 0 && bad > 0 ? mix(view.seed, 0) : view.seed;
  return [keep(good, view.seed), keep(bad, badSeed)];
}

/** Whether labels can be tested at all: they are a random sample, or their rates are known. */
export function isTestable(view: ScoredItems): boolean {
  return view.weight !== null || view.rates !== undefined;
}
