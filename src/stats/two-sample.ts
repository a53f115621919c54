import { binomialCdf } from "./binomial.js";
import { kuiperTest } from "./kuiper.js";

/** A sample's share at each distinct value, in order, and its size, which may be an effective one. */
export interface Spread {
  shares: Float64Array;
  size: number;
}

const CUTS = [0.02, 0.05, 0.15, 0.5, 0.85, 0.95, 0.98];

/**
 * The p-value for two samples being draws from one distribution. Half the risk goes to Kuiper's test,
 * and half to binomial tests at a few cuts, which see what it is slow to: tails, and coarse values.
 */
export function twoSampleTest(first: Spread, second: Spread): number {
  if (!(first.size > 0 && second.size > 0)) return 1;
  const kuiper = kuiperTest(first.shares, second.shares, 1 / (1 / first.size + 1 / second.size));
  const atCuts = first.size < second.size ? cutTest(first, second) : cutTest(second, first);
  return Math.min(1, 2 * kuiper, 2 * atCuts);
}

function cutTest(small: Spread, large: Spread): number {
  const part = small.size / (small.size + large.size);
  const trials = Math.round(small.size);
  const tails: number[] = [];
  let [own, pooled, passed] = [0, 0, 0];
  for (let cell = 0; cell < small.shares.length - 1; cell++) {
    own += small.shares[cell]!;
    pooled += part * small.shares[cell]! + (1 - part) * large.shares[cell]!;
    const next = part * small.shares[cell + 1]! + (1 - part) * large.shares[cell + 1]!;
    // Each cut falls on the nearest edge between two values.
    const reached = cell + 2 === small.shares.length ? 1 : pooled + next / 2;
    if (!(CUTS[passed]! <= reached)) continue;
    while (CUTS[passed]! <= reached) passed++;
    const [events, rate] = [Math.round(own * trials), Math.min(1, pooled)];
    tails.push(
      Math.min(binomialCdf(events, trials, rate), 1 - binomialCdf(events - 1, trials, rate)),
    );
  }
  return Math.min(1, ...tails.map((tail) => 2 * tails.length * tail));
}
