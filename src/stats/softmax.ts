/**
 * Logits as probabilities. A temperature above 1 flattens them, and one below 1 sharpens them.
 *
 * @example softmax([0, Math.log(3)]) // [0.25, 0.75]
 */
export function softmax(logits: ArrayLike<number>, temperature = 1): number[] {
  // Measured from the largest, so that no logit overflows.
  let top = -Infinity;
  for (let at = 0; at < logits.length; at++) top = Math.max(top, logits[at]!);
  if (!(temperature > 0 && temperature < Infinity && Number.isFinite(top))) {
    throw new RangeError("softmax needs finite logits and a temperature above 0.");
  }
  const odds: number[] = [];
  for (let at = 0; at < logits.length; at++) odds.push(Math.exp((logits[at]! - top) / temperature));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}
