import { clamp } from "./estimate.js";

/** The log odds of a probability, first clipped to lie `clip` away from 0 and 1. */
export function logit(probability: number, clip = 0): number {
  const clipped = clamp(probability, clip, 1 - clip);
  return Math.log(clipped / (1 - clipped));
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
