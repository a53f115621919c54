import { clusteredVariance } from "./clusters.js";
import { absoluteErrorInterval, MEAN_ABSOLUTE_NORMAL } from "./ece.js";
import type { Interval } from "./estimate.js";
import type { Forecasts } from "./forecasts.js";

const NARROWEST = 0.001;
const FINEST_GRID = 4000;
const STEPS_PER_BANDWIDTH = 8;
const KERNEL_REACH = 4 * STEPS_PER_BANDWIDTH;
const CLOSE_ENOUGH = 1.002;

/** Residuals at points from 0 to 1. */
interface Residuals {
  position: Float64Array;
  amount: Float64Array;
}

/**
 * Smooth ECE (Błasiok and Nakkiran, 2023): the mean absolute residual after Gaussian smoothing, at
 * the bandwidth that equals the result. The kernel is reflected fully at 0 and 1, so that scores
 * of exactly 0 or 1 keep their whole weight.
 */
export function smoothCalibrationError(given: Forecasts): Interval {
  const forecasts = given.condensed();
  const residuals = residualsOf(forecasts);
  let [narrow, wide] = [NARROWEST, 1];
  while (wide > narrow * CLOSE_ENOUGH) {
    const bandwidth = Math.sqrt(narrow * wide);
    // The error falls as the bandwidth grows, so the answer lies between the two.
    const error = smoothedError(residuals, bandwidth);
    narrow = Math.max(narrow, Math.min(bandwidth, error));
    wide = Math.min(wide, Math.max(bandwidth, error));
  }
  // Smoothing leaves about this many independent stretches, each inflated by its own noise.
  const stretches = Math.max(1, 1 / (2 * wide * Math.sqrt(Math.PI)));
  const variance = clusteredVariance(forecasts.clusters, forecasts.residual);
  const inflation = MEAN_ABSOLUTE_NORMAL * Math.sqrt(variance * stretches);
  return absoluteErrorInterval(forecasts, smoothedError(residuals, wide), inflation);
}

function residualsOf({ tally, clusters }: Forecasts): Residuals {
  const { score, yes, no } = tally;
  const amount = score.map(
    (p, cell) => (yes[cell]! * (1 - p) - no[cell]! * p) / clusters.totalMass,
  );
  if (tally.length <= FINEST_GRID) return { position: score, amount };
  const grid = onGrid({ position: score, amount }, FINEST_GRID);
  return { position: grid.map((_, point) => point / FINEST_GRID), amount: grid };
}

/** Splits each residual between its two neighbours among `steps + 1` even points. */
function onGrid({ position, amount }: Residuals, steps: number): Float64Array {
  const grid = new Float64Array(steps + 1);
  for (let at = 0; at < position.length; at++) {
    const below = Math.min(steps - 1, Math.floor(position[at]! * steps));
    const part = position[at]! * steps - below;
    grid[below]! += amount[at]! * (1 - part);
    grid[below + 1]! += amount[at]! * part;
  }
  return grid;
}

function smoothedError(residuals: Residuals, bandwidth: number): number {
  const steps = Math.ceil(STEPS_PER_BANDWIDTH / bandwidth);
  const kernel = new Float64Array(2 * KERNEL_REACH + 1);
  let kernelSum = 0;
  for (let tap = 0; tap < kernel.length; tap++) {
    const distance = (tap - KERNEL_REACH) / (steps * bandwidth);
    kernel[tap] = Math.exp((-distance * distance) / 2);
    kernelSum += kernel[tap]!;
  }
  const grid = onGrid(residuals, steps);
  // Reflection at both ends is smoothing round a circle of twice the length, then folding it.
  const circle = new Float64Array(2 * steps);
  for (let point = 0; point <= steps; point++) {
    if (grid[point] === 0) continue;
    let target = (point + KERNEL_REACH * (circle.length - 1)) % circle.length;
    for (let tap = 0; tap < kernel.length; tap++) {
      circle[target]! += grid[point]! * kernel[tap]!;
      if (++target === circle.length) target = 0;
    }
  }
  let error = Math.abs(circle[0]!) + Math.abs(circle[steps]!);
  for (let point = 1; point < steps; point++) {
    error += Math.abs(circle[point]! + circle[circle.length - point]!);
  }
  return error / kernelSum;
}
