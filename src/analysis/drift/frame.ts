import type { Group } from "../../model/dataset.js";
import type { GradedCheck } from "../../model/policy.js";
import { ranksItems, statesProbabilities } from "../../model/scale.js";

/** What must be the same for every version, for their figures to be comparable. */
export interface Frame {
  rule: GradedCheck | null;
  /** The lowest and highest score; null where the versions' scores mean different things. */
  range: [number, number] | null;
  /** The baseline's commonest answer, where nothing says what passes. */
  usual: string | null;
}

/** @param groups The baseline first. */
export function frameOf(groups: readonly Group[], rule: GradedCheck | null): Frame {
  return { rule, range: rangeOf(groups), usual: usualOf(groups[0]!) };
}

function rangeOf(groups: readonly Group[]): Frame["range"] {
  const meanings = new Set(
    groups.map(
      ({ scale }) => `${statesProbabilities(scale) || scale.kind} ${scale.passing === null}`,
    ),
  );
  if (meanings.size > 1 || !groups.every(({ scale }) => ranksItems(scale))) return null;
  if (groups[0]!.scale.kind !== "rating") return [0, 1];
  let [lowest, highest] = [Infinity, -Infinity];
  for (const { answers } of groups) {
    for (const rating of answers.score) {
      if (rating < lowest) lowest = rating;
      if (rating > highest) highest = rating;
    }
  }
  if (lowest >= 0 && highest <= 1) return [0, 1];
  return highest > lowest ? [lowest, highest] : null;
}

function usualOf({ scale, answers }: Group): string | null {
  if (scale.passing !== null || scale.kind === "rating") return null;
  const given = new Float64Array(scale.classes.length);
  for (const answer of answers.predicted) if (answer >= 0) given[answer]!++;
  return scale.classes[given.indexOf(given.reduce((a, b) => Math.max(a, b), 0))] ?? null;
}
