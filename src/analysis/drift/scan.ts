import { pooledError, type Rate, rateOf, ratesApart } from "../../stats/difference.js";
import { clamp, type Interval } from "../../stats/estimate.js";
import type { MeanSums } from "../../stats/mean.js";
import { forEachStretch, logAnytimeP, stretchSums } from "../../stats/sequential.js";
import { reaches } from "../pairing/size.js";
import {
  ENOUGH_SAME,
  inUnit,
  rateShift,
  type Shift,
  type Test,
  type UndatedShift,
  type Unit,
} from "./tests.js";
import type { Track } from "./track.js";
import type { MeasureName } from "./types.js";

/** How a stretch of windows differs from what it is held to. */
interface Departure {
  change: number;
  z: number;
  standardError: number;
  describe: () => Omit<UndatedShift, "p">;
}

/** The stretch that best shows a rise, and the one that best shows a fall. */
function strongest(
  windows: number,
  departure: (from: number, to: number) => Departure | null,
): Shift[] {
  const best = new Map<number, { logP: number; from: number; to: number; found: Departure }>();
  forEachStretch(windows, (from, to) => {
    const found = departure(from, to);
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
    if (!reaches(Math.abs(change), smallest)) return null;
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
function scanResiduals({ residuals, earlier }: Track, smallest: number): Shift[] {
  const [between, before] = [stretchSums(residuals), stretchSums(earlier)];
  return strongest(residuals.length, (from, to) => {
    if (residuals[from]!.units === 0) return null;
    const sums = between(from, to);
    if (!reaches(Math.abs(sums.mean), smallest)) return null;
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

/**
 * How far the same items may have moved when a change began. Later windows cannot say, since by
 * then an item's earlier mean has moved too. The date may be a window out.
 */
function stepAround(residuals: readonly MeanSums[], onset: number): Interval | undefined {
  if (residuals[onset]!.units < ENOUGH_SAME) return undefined;
  const steps = residuals
    .slice(Math.max(0, onset - 1), onset + 2)
    .filter(({ units }) => units >= ENOUGH_SAME)
    .map((sums) => sums.meanInterval(-1, 1));
  return {
    value: residuals[onset]!.mean,
    low: Math.min(...steps.map(({ low }) => low)),
    high: Math.max(...steps.map(({ high }) => high)),
  };
}

/** The sequential tests of one measure: on fresh items, and on any that were seen before. */
export function testsOverTime(
  measure: MeasureName,
  track: Track,
  minChange: number,
  unit: Unit,
): Test[] {
  const smallest = minChange / (unit(1) - unit(0));
  const recurs = track.residuals.length > 0 && measure !== "badShare";
  const part = recurs ? 0.5 : 1;
  const fresh = scanRates(track.fresh, smallest).map((shift) => ({
    ...shift,
    onSameItems: recurs ? stepAround(track.residuals, shift.from) : undefined,
  }));
  const tests: Test[] = [{ measure, on: "fresh", part, shifts: fresh }];
  if (recurs) tests.push({ measure, on: "same", part, shifts: scanResiduals(track, smallest) });
  if (recurs && (measure === "passed" || measure === "usualAnswer")) {
    // Earlier windows show the re-run noise. One stray answer makes two flips: there, and back.
    const shifts = scanRates(track.flips, smallest, { inflation: 2 });
    tests.push({ measure: "flips", on: "same", part: 1, shifts });
  }
  return tests.map((test) => inUnit(test, unit));
}
