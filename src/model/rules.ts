import {
  expectedLevel,
  progress,
  proximity,
  scoreConfidence,
  tieKey,
  topLevelProbability,
} from "./distribution.js";

/** The ways to reduce a distribution over levels to one number. */
export const MEASURES = {
  progress,
  proximity,
  expected: expectedLevel,
  confidence: scoreConfidence,
  top: topLevelProbability,
} as const;

export type Measure = keyof typeof MEASURES;

/** Each rule ranks by its first measure, higher first, and settles ties by the next. */
export const RULES = {
  expected: ["expected"],
  top: ["top"],
  "kg-rag": ["progress", "proximity"],
  progress: ["progress"],
  proximity: ["proximity"],
  confidence: ["confidence"],
} as const satisfies Record<string, readonly Measure[]>;

export type Rule = keyof typeof RULES;

export const RULE_NAMES = Object.keys(RULES) as Rule[];

/** The rule that the others are compared with. It is fixed beforehand, so no winner is flattered. */
export const BASELINE = "expected" satisfies Rule;

/** One value for each measure. */
function byMeasure<Value>(valueOf: (measure: Measure) => Value): Record<Measure, Value> {
  const entries = (Object.keys(MEASURES) as Measure[]).map((measure) => [
    measure,
    valueOf(measure),
  ]);
  return Object.fromEntries(entries) as Record<Measure, Value>;
}

export function measuresOf(distribution: ArrayLike<number>): Record<Measure, number> {
  return byMeasure((measure) => MEASURES[measure](distribution));
}

/**
 * Above 0 where the rule prefers `a`, below 0 where it prefers `b`, and 0 on a tie.
 *
 * @param keys For each measure, every candidate's `tieKey`.
 */
export function preference(rule: Rule, keys: MeasureKeys): (a: number, b: number) => number {
  const [first, second = first] = RULES[rule].map((measure) => keys[measure]);
  const by = (column: Float64Array, a: number, b: number) =>
    Number(column[a]! > column[b]!) - Number(column[a]! < column[b]!);
  return (a, b) => by(first!, a, b) || by(second!, a, b);
}

export type MeasureKeys = Record<Measure, Float64Array>;

/** Every measure of many candidates. One without a distribution ranks below all others. */
export function measureKeys(
  length: number,
  distributionAt: (at: number) => ArrayLike<number> | null,
): MeasureKeys {
  const keys = byMeasure(() => new Float64Array(length).fill(-Infinity));
  const columns = Object.values(
    byMeasure((measure) => [keys[measure], MEASURES[measure]] as const),
  );
  for (let at = 0; at < length; at++) {
    const distribution = distributionAt(at);
    if (distribution === null) continue;
    for (const [column, measure] of columns) column[at] = tieKey(measure(distribution));
  }
  return keys;
}
