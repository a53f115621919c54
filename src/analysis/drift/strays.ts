import type { Group } from "../../model/dataset.js";
import { countsOf } from "../measure/counts.js";
import { matchItems, NO_MATCH } from "../pairing/match.js";
import { rateShift, type Test } from "./tests.js";

/** Failures that nothing places are the later version's once they are this share of all calls. */
const OUTAGE = 0.25;

/**
 * Tests the failed calls that name no version. One on an item that only one of the two versions
 * answered is the other's.
 */
export function strayTests(
  [before, after]: readonly [Group, Group],
  strays: readonly Group[],
  period: number,
): Test[] {
  const alike = ({ key }: Group) => JSON.stringify([key.check, key.slice, key.grader]);
  const own = strays.filter((stray) => alike(stray) === alike(after));
  if (own.length === 0) return [];
  let [earlier, later, unplaced] = [0, 0, 0];
  for (const stray of own) {
    const [inBefore, inAfter] = [before, after].map(
      (group) => new Set((matchItems(stray, group) ?? NO_MATCH).before),
    );
    stray.items.count.forEach((count, item) => {
      if (inBefore!.has(item)) later += inAfter!.has(item) ? 0 : count;
      else if (inAfter!.has(item)) earlier += count;
      else unplaced += count;
    });
  }
  const [first, second] = [countsOf(before).items, countsOf(after).items];
  if (unplaced >= OUTAGE * (first + second + unplaced)) later += unplaced;
  const rate = (failed: number, answered: number) => ({
    rate: failed / (failed + answered),
    trials: failed + answered,
  });
  const shift = rateShift(rate(earlier, first), rate(later, second));
  const shifts = [{ from: period, to: period, items: later + second, ...shift }];
  return [{ measure: "failures", on: "fresh", part: 1, shifts }];
}
