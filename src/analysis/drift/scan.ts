import { pooledError, type Rate, rateOf, ratesApart } from "../../stats/difference.js";
import { clamp } from "../../stats/estimate.js";
import { MeanSums } from "../../stats/mean.js";
import { type Sample, takesPart } from "../../stats/sample.js";
import { forEachStretch, logAnytimeP, stretchSums } from "../../stats/sequential.js";
import type { Layout } from "./pool.js";
import { rateShift, type Shift } from "./tests.js";

/** One measure, window by window. */
export interface Track {
  all: MeanSums[];
  /** Items seen for the first time, which are independent of all earlier ones. */
  fresh: MeanSums[];
  /** Items seen before, each less its own earlier mean. Such residuals are uncorrelated. */
  residuals: MeanSums[];
  /** The same items: that earlier mean, and how far each moved since it was last seen. */
  earlier: MeanSums[];
  moves: MeanSums[];
}

/** The windows that hold any unit, in order. */
export function windowsOf({ window }: Layout): number[] {
  const windows: number[] = [];
  for (const number of window) if (number !== windows.at(-1)) windows.push(number);
  return windows;
}

export function trackOf(layout: Layout, windows: readonly number[], sample: Sample): Track {
  const perWindow = () => windows.map(() => new MeanSums());
  const [all, fresh] = [perWindow(), perWindow()];
  const recurs = layout.items < layout.id.length;
  const [residuals, earlier, moves] = [0, 0, 0].map(() => (recurs ? perWindow() : []));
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
      moves![at]!.add(count, weight, Math.abs(value - last![item]!), 1);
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
    moves: moves!,
  };
}

/** How a stretch of windows differs from what it is held to. */
interface Contrast {
  change: number;
  z: number;
  standardError: number;
  describe: () => Omit<Shift, "from" | "to" | "p">;
}

/** The stretch that best shows a rise of `smallest` or more, and the one that best shows a fall. */
function strongest(
  windows: number,
  contrast: (from: number, to: number) => Contrast | null,
): Shift[] {
  const best = new Map<number, { logP: number; from: number; to: number; found: Contrast }>();
  forEachStretch(windows, (from, to) => {
    const found = contrast(from, to);
    if (found === null) return;
    const logP = logAnytimeP(found.z, found.standardError, from);
    const way = Math.sign(found.change);
    if (logP < (best.get(way)?.logP ?? 0)) best.set(way, { logP, from, to, found });
  });
  return [...best.values()].map(({ logP, from, to, found }) => {
    return { from, to: to - 1, ...found.describe(), p: Math.exp(logP) / 2 };
  });
}

/**
 * Each stretch against all that came before it, or against a `promised` rate.
 *
 * @param inflation How many times the variance may exceed that of independent items.
 */
export function scanRates(
  each: readonly MeanSums[],
  smallest: number,
  { promised, inflation = 1 }: { promised?: Rate; inflation?: number } = {},
): Shift[] {
  const between = stretchSums(each);
  const earlier = each.map((_, from) => {
    const sums = between(0, from);
    return promised ?? (sums.units > 0 ? rateOf(sums) : null);
  });
  return strongest(each.length, (from, to) => {
    const before = earlier[from];
    if (!before || each[from]!.units === 0) return null;
    const sums = between(from, to);
    const change = sums.mean - before.rate;
    if (Math.abs(change) < smallest) return null;
    const after = rateOf(sums);
    return {
      change,
      z: ratesApart(before, after) / Math.sqrt(inflation),
      standardError: pooledError(before, after) * Math.sqrt(inflation),
      describe: () => ({ items: sums.units, ...rateShift(before, after) }),
    };
  });
}

/** Items that were seen before, against their own earlier answers. */
export function scanResiduals({ residuals, earlier }: Track, smallest: number): Shift[] {
  const [between, before] = [stretchSums(residuals), stretchSums(earlier)];
  return strongest(residuals.length, (from, to) => {
    if (residuals[from]!.units === 0) return null;
    const sums = between(from, to);
    if (Math.abs(sums.mean) < smallest) return null;
    const { mean, variance } = sums.padded(-1, 1);
    const standardError = Math.sqrt(variance);
    const describe = () => {
      const was = before(from, to).mean;
      const after = clamp(was + sums.mean, 0, 1);
      return { items: sums.units, before: was, after, difference: sums.meanInterval(-1, 1) };
    };
    return { change: sums.mean, z: mean / standardError, standardError, describe };
  });
}
