import type { Group } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";

export function onlyFailed({ answers }: Group): boolean {
  return answers.score.every((score) => Number.isNaN(score));
}

/** A call that failed names no version. Beside several versions, such strays are in no version's group. */
export function withoutStrays(all: readonly Group[], warnings: Warning[]) {
  const keyOf = ({ key, inputs }: Group) => JSON.stringify([key.check, key.grader, inputs[0]]);
  const versioned = new Set(all.filter(({ key }) => key.version !== null).map(keyOf));
  const isStray = (group: Group) =>
    group.key.version === null && versioned.has(keyOf(group)) && onlyFailed(group);
  const strays = all.filter(isStray);
  const failures = strays.reduce((sum, { answers }) => sum + answers.length, 0);
  if (failures > 0) {
    const message = `Failed calls that name no version are in no version's figures: there are ${failures}. Put each version in its own file to count them.`;
    warnings.push({ code: "failures-without-version", message });
  }
  return { groups: all.filter((group) => !isStray(group)), strays };
}
