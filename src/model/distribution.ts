import { denoise } from "../stats/denoise.js";

const NOISE = 1e-12;

/** The most likely class; on a tie, float noise aside, the lowest. */
export function mode(distribution: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < distribution.length; index++) {
    if (distribution[index]! > distribution[best]! * (1 + NOISE)) best = index;
  }
  return best;
}

/** The mean level, counting from 0. This is Jev's Score. */
export function expectedLevel(distribution: ArrayLike<number>): number {
  let sum = 0;
  for (let level = 1; level < distribution.length; level++) sum += level * distribution[level]!;
  return denoise(sum);
}

/**
 * Jev's confidence in a Choice: how far the top probability stands above an even split, from 0
 * to 1. With two options it is |2p − 1|, which Jev's docs suggest for a Noul.
 */
export function choiceConfidence(topProbability: number, options: number): number {
  if (options < 2) return 1;
  return denoise(Math.max(0, (topProbability - 1 / options) / (1 - 1 / options)));
}

/** The top probability behind a Choice confidence: the inverse of `choiceConfidence`. */
export function topProbabilityOf(confidence: number, options: number): number {
  return denoise(1 / options + confidence * (1 - 1 / options));
}

/**
 * Jev's confidence in a Score: 1 minus the mean distance from the mode, relative to the spread of
 * an even split, and never below 0.
 */
export function scoreConfidence(distribution: ArrayLike<number>): number {
  const levels = distribution.length;
  if (levels < 2) return 1;
  const likeliest = mode(distribution);
  let distance = 0;
  let evenSpread = 0;
  for (let level = 0; level < levels; level++) {
    distance += distribution[level]! * Math.abs(level - likeliest);
    evenSpread += Math.abs(level - (levels - 1) / 2) / levels;
  }
  return denoise(Math.max(0, 1 - distance / evenSpread));
}

/** KG-RAG's progress score (Guan et al., 2025), as the paper words it: the largest probability. */
export function progress(distribution: ArrayLike<number>): number {
  return denoise(distribution[mode(distribution)]!);
}

/**
 * KG-RAG's proximity score: minus the summed squared differences between the levels in order of
 * falling probability (the higher first on a tie) and the order n − 1, …, 0. The best is 0.
 */
export function proximity(distribution: ArrayLike<number>): number {
  const keys: number[] = [];
  for (let level = 0; level < distribution.length; level++) keys.push(tieKey(distribution[level]!));
  const rising = keys.map((_, level) => level).sort((a, b) => keys[a]! - keys[b]! || a - b);
  return rising.reduce((sum, level, place) => sum - (level - place) ** 2, 0);
}

export function topLevelProbability(distribution: ArrayLike<number>): number {
  return denoise(distribution[distribution.length - 1]!);
}

/**
 * A number cut to about 12 significant digits (Veltkamp's split), for comparing and not for showing.
 * Values that differ only by float noise then tie, while tiny probabilities keep their order.
 */
export function tieKey(value: number): number {
  const clean = denoise(value);
  const spread = clean * (2 ** 13 + 1);
  return spread - (spread - clean);
}
