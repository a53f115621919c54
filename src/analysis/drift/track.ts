import { MeanSums } from "../../stats/mean.js";
import { type Sample, takesPart } from "../../stats/sample.js";
import type { Layout } from "./pool.js";

/** One measure, window by window. */
export interface Track {
  all: MeanSums[];
  /** Items seen for the first time, which are independent of all earlier ones. */
  fresh: MeanSums[];
  /** Items seen before, each less its own earlier mean. Such residuals are uncorrelated. */
  residuals: MeanSums[];
  /** The same items: that earlier mean, and the chance that each flipped since it was last seen. */
  earlier: MeanSums[];
  flips: MeanSums[];
}

/** The windows that hold any unit, in order. */
export function windowsOf({ window }: Layout): number[] {
  const windows: number[] = [];
  for (const number of window) if (number !== windows.at(-1)) windows.push(number);
  return windows;
}

/** Of two shares of runs. Unlike their distance, it does not depend on how many runs there were. */
function flipChance(before: number, after: number): number {
  return before * (1 - after) + after * (1 - before);
}

export function trackOf(layout: Layout, windows: readonly number[], sample: Sample): Track {
  const perWindow = () => windows.map(() => new MeanSums());
  const [all, fresh] = [perWindow(), perWindow()];
  const recurs = layout.items < layout.id.length;
  const [residuals, earlier, flips] = [0, 0, 0].map(() => (recurs ? perWindow() : []));
  const [seen, total, last] = [0, 0, 0].map(() => new Float64Array(recurs ? layout.items : 0));
  for (let unit = 0, at = 0; unit < layout.id.length; unit++) {
    if (layout.window[unit] !== windows[at]) at++;
    if (!takesPart(sample, unit)) continue;
    const count = sample.count[unit]!;
    const weight = sample.weight[unit]!;
    const value = sample.value[unit]!;
    all[at]!.add(count, weight, value, 1);
    if (!recurs) continue;
    const item = layout.item[unit]!;
    if (seen![item] === 0) fresh[at]!.add(count, weight, value, 1);
    else {
      const mean = total![item]! / seen![item]!;
      residuals![at]!.add(count, weight, value - mean, 1);
      earlier![at]!.add(count, weight, mean, 1);
      flips![at]!.add(count, weight, flipChance(last![item]!, value), 1);
    }
    seen![item]!++;
    total![item]! += value;
    last![item] = value;
  }
  for (const sums of [all[0], fresh[0], residuals![0]]) {
    if (sums) sums.heaviest = Math.max(sums.heaviest, sample.heaviest);
  }
  return {
    all,
    fresh: recurs ? fresh : all,
    residuals: residuals!,
    earlier: earlier!,
    flips: flips!,
  };
}
