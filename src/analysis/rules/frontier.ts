import { tieKey } from "../../model/distribution.js";
import { type MeasureKeys, preference, type Rule } from "../../model/rules.js";

interface FrontierSettings {
  rule: Rule;
  k: number;
  /** Keep twice as many when the best candidate's Score confidence is below this. */
  widenBelow?: number | undefined;
}

/**
 * The function that keeps the top K of a batch, best first. Of tied candidates the earlier stays.
 * A live search and the replay of a graph both choose by it.
 */
export function frontierChooser(
  { rule, k, widenBelow }: FrontierSettings,
  keys: MeasureKeys,
): (batch: readonly number[]) => number[] {
  const prefers = preference(rule, keys);
  const most = widenBelow === undefined ? k : 2 * k;
  const sure = tieKey(widenBelow ?? 0);
  return (batch) => {
    // By insertion, since K is small and a batch may be huge.
    const kept: number[] = [];
    for (const candidate of batch) {
      let at = kept.length;
      for (; at > 0 && prefers(candidate, kept[at - 1]!) > 0; at--) {
        if (at < most) kept[at] = kept[at - 1]!;
      }
      if (at < most) kept[at] = candidate;
    }
    return kept.length > k && keys.confidence[kept[0]!]! >= sure ? kept.slice(0, k) : kept;
  };
}
