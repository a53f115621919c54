/**
 * Kuiper's test that two samples come from one distribution: the p-value. Unlike Kolmogorov and
 * Smirnov's, it sees a sample that is bunched in the middle as well as one that is shifted.
 * Ties make it cautious.
 *
 * @param first The first sample's share at each distinct value, in order; `second` likewise.
 * @param size The harmonic size of the two, `mn / (m + n)`.
 */
export function kuiperTest(first: Float64Array, second: Float64Array, size: number): number {
  let gap = 0;
  let highest = 0;
  let lowest = 0;
  for (let cell = 0; cell < first.length; cell++) {
    gap += first[cell]! - second[cell]!;
    highest = Math.max(highest, gap);
    lowest = Math.min(lowest, gap);
  }
  // Stephens's correction makes the limiting law good for small samples.
  const root = Math.sqrt(size);
  return bridgeRangeTail((highest - lowest) * (root + 0.155 + 0.24 / root));
}

/** The chance that a Brownian bridge's range exceeds the statistic. */
function bridgeRangeTail(statistic: number): number {
  // The series converges slowly near 0, where the tail is 1 to seven places.
  if (statistic < 0.4) return 1;
  let tail = 0;
  for (let term = 1; term <= 12; term++) {
    const square = (term * statistic) ** 2;
    tail += 2 * (4 * square - 1) * Math.exp(-2 * square);
  }
  return Math.min(1, tail);
}
