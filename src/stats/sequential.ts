import { MeanSums } from "./mean.js";

/** The change, in points of a share, that the test is quickest to find. Others take a little longer. */
const LIKELY_CHANGE = 0.1;
/** Half of the risk is spent on changes that start in this many windows; the rest never runs out. */
const HALF_SPENT = 30;

/**
 * The log of a two-sided p-value that may be read at any time, as often as one likes, while the
 * samples on either side of a change grow (Robbins's normal mixture, with Ville's inequality).
 * Each possible start has its own share of the risk, so the smallest over all starts is valid too,
 * and a late start costs only the logarithm of its lateness.
 *
 * @param z How many standard errors the estimated change is from 0.
 * @param start The window in which the change would have begun, from 0.
 */
export function logAnytimeP(z: number, standardError: number, start: number): number {
  const spread = (LIKELY_CHANGE / standardError) ** 2;
  const logEvidence = ((z * z * spread) / (1 + spread) - Math.log1p(spread)) / 2;
  const share = HALF_SPENT / ((start + HALF_SPENT) * (start + HALF_SPENT + 1));
  return -logEvidence - Math.log(share);
}

/**
 * Stretches of windows, `to` excluded: from each start to the end, and 1, 2, 4… long. A long
 * stretch need not start everywhere, which keeps their number linear.
 */
export function forEachStretch(windows: number, visit: (from: number, to: number) => void): void {
  for (let from = 0; from < windows; from++) {
    for (let length = 1; from + length < windows && (from * 2) % length === 0; length *= 2) {
      visit(from, from + length);
    }
    visit(from, windows);
  }
}

/** For sums kept window by window, the function that gives those of any stretch. */
export function stretchSums(each: readonly MeanSums[]): (from: number, to: number) => MeanSums {
  const heaviest = each.reduce((most, sums) => Math.max(most, sums.heaviest), 0);
  const running = [new MeanSums()];
  for (const sums of each) running.push(combine(running.at(-1)!, sums, 1, heaviest));
  return (from, to) => combine(running[to]!, running[from]!, -1, heaviest);
}

function combine(first: MeanSums, second: MeanSums, sign: 1 | -1, heaviest: number): MeanSums {
  const sums = new MeanSums();
  sums.total = first.total + sign * second.total;
  sums.mass = first.mass + sign * second.mass;
  sums.units = first.units + sign * second.units;
  sums.parts = first.parts + sign * second.parts;
  sums.totalSquares = first.totalSquares + sign * second.totalSquares;
  sums.massSquares = first.massSquares + sign * second.massSquares;
  sums.products = first.products + sign * second.products;
  sums.heaviest = heaviest;
  return sums;
}
