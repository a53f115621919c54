import { clamp } from "../stats/estimate.js";
import { logit, sigmoid } from "../stats/logit.js";
import { softmax } from "../stats/softmax.js";

/** Simplest first. */
export const METHODS = ["none", "temperature", "platt", "beta", "isotonic"] as const;

export type Method = (typeof METHODS)[number];

/**
 * A rising function from a grader's number to a probability. `clip` keeps a probability that far
 * from 0 and 1 before its log is taken, and is null for a rating or other raw score.
 */
export type Curve =
  | { method: "none" }
  | { method: "temperature"; clip: number; temperature: number }
  | { method: "platt"; clip: number | null; slope: number; intercept: number }
  | { method: "beta"; clip: number; lowSlope: number; highSlope: number; intercept: number }
  /** Straight between these points, and level beyond them. */
  | { method: "isotonic"; from: number[]; to: number[] };

/** This much of the input shows through, so that numbers on a level stretch keep their order. */
const TRACE = 1e-7;

/**
 * One number as a recalibrated probability. A higher number always gives a higher result.
 *
 * @example applyCurve({ method: "temperature", clip: 0.001, temperature: 2 }, 0.9) // about 0.75
 */
export function applyCurve(curve: Curve, value: number): number {
  if (curve.method === "none") return value;
  const squashed = 0.5 + value / (2 + 2 * Math.abs(value));
  return (1 - TRACE) * heightAt(curve, value) + TRACE * squashed;
}

/** A distribution at the curve's temperature. Its classes keep their order. */
export function applyTemperature(
  { clip, temperature }: { clip: number; temperature: number },
  distribution: ArrayLike<number>,
): number[] {
  const logs: number[] = [];
  for (let at = 0; at < distribution.length; at++) logs.push(clippedLog(distribution[at]!, clip));
  return softmax(logs, temperature);
}

export function clippedLog(probability: number, clip: number): number {
  return Math.log(clamp(probability, clip, 1 - clip));
}

/** What Platt scaling is linear in. */
export function plattInput(value: number, clip: number | null): number {
  return clip === null ? value : logit(value, clip);
}

function heightAt(curve: Exclude<Curve, { method: "none" }>, value: number): number {
  switch (curve.method) {
    case "temperature":
      return sigmoid(logit(value, curve.clip) / curve.temperature);
    case "platt":
      return sigmoid(curve.slope * plattInput(value, curve.clip) + curve.intercept);
    case "beta": {
      const low = curve.lowSlope * clippedLog(value, curve.clip);
      return sigmoid(low - curve.highSlope * clippedLog(1 - value, curve.clip) + curve.intercept);
    }
    case "isotonic":
      return interpolate(curve.from, curve.to, value);
  }
}

function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  let low = 0;
  let high = from.length - 1;
  if (value <= from[low]!) return to[low]!;
  if (value >= from[high]!) return to[high]!;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (from[middle]! <= value) low = middle;
    else high = middle;
  }
  const along = (value - from[low]!) / (from[high]! - from[low]!);
  return Math.min(to[high]!, to[low]! + along * (to[high]! - to[low]!));
}
