/**
 * Holm's (1979) adjusted p-values. Rejecting those at or under a level errs anywhere with at most
 * that chance, however the tests depend on each other.
 *
 * @param weights Each test's claim on the level, above 0 and fixed without looking at outcomes.
 */
export function holm(pValues: readonly number[], weights = pValues.map(() => 1)): number[] {
  const ratios = pValues.map((p, test) => p / weights[test]!);
  const order = ratios.map((_, test) => test).sort((a, b) => ratios[a]! - ratios[b]!);
  const adjusted = pValues.map(() => 1);
  let remaining = weights.reduce((sum, weight) => sum + weight, 0);
  let highest = 0;
  for (const test of order) {
    highest = Math.max(highest, ratios[test]! * Math.max(remaining, weights[test]!));
    adjusted[test] = Math.min(1, highest);
    remaining -= weights[test]!;
  }
  return adjusted;
}
