const DOUBLE_NOISE = 2e-15;

/**
 * Removes float noise from a number that was meant to be round, so that 0.30000000000000004 never
 * lands on the other side of a bin edge or a line from 0.3. Other numbers are left as they are.
 */
export function denoise(value: number): number {
  const round = Math.round(value * 1e6) / 1e6;
  // Tiny probabilities are real (they come from logprobs), and no edge lies among them.
  if (round === 0) return value <= 0 && value > -DOUBLE_NOISE ? 0 : value;
  const isNoise = Math.abs(value - round) < DOUBLE_NOISE || value === Math.fround(round);
  return isNoise ? round : value;
}
