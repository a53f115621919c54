import { clamp } from "./estimate.js";
import { normalQuantile } from "./normal.js";

// Above this mean the normal curve is close, and a walk through the terms would be long.
const LARGEST_EXACT_MEAN = 500;

/** A binomial draw from one uniform number, at a cost that does not grow with `trials`. */
export function drawBinomial(uniform: number, trials: number, rate: number): number {
  if (trials === 1) return uniform < rate ? 1 : 0;
  if (rate > 0.5) return trials - drawBinomial(1 - uniform, trials, 1 - rate);
  const mean = trials * rate;
  if (mean > LARGEST_EXACT_MEAN) {
    const spread = Math.sqrt(mean * (1 - rate));
    return clamp(Math.round(mean - spread * normalQuantile(uniform)), 0, trials);
  }
  let events = 0;
  let term = Math.exp(trials * Math.log1p(-rate));
  for (let left = 1 - uniform - term; left > 0 && events + 1 <= trials && term > 0; left -= term) {
    term *= ((trials - events) / (events + 1)) * (rate / (1 - rate));
    events++;
  }
  return events;
}
