/** A figure with its 95% interval. */
export interface Interval {
  value: number;
  low: number;
  high: number;
}

/** A figure that the data cannot give, and why. JSON would turn NaN into an unexplained null. */
export interface Missing {
  value: null;
  reason: string;
}

export type Estimate = Interval | Missing;

/** The normal quantile behind a two-sided 95% interval. */
export const Z95 = 1.959963984540054;

export function missing(reason: string): Missing {
  return { value: null, reason };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** An interval that holds its own value and stays in range. */
export function interval(value: number, low: number, high: number, min = 0, max = 1): Interval {
  return {
    value,
    low: Math.min(value, Math.max(min, low)),
    high: Math.max(value, Math.min(max, high)),
  };
}

/** Carries an interval through a function that only rises or only falls. */
export function mapInterval({ value, low, high }: Interval, map: (x: number) => number): Interval {
  const ends = [map(low), map(high)];
  return { value: map(value), low: Math.min(...ends), high: Math.max(...ends) };
}
