/** Whether rounding each of `count` probabilities to two decimals can explain their sum. */
export function sumsToOne(sum: number, count: number): boolean {
  return Math.abs(sum - 1) <= Math.min(0.005 * count, 0.25) + 1e-9;
}
