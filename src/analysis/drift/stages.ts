import type { Group } from "../../model/dataset.js";
import { naturalOrder } from "../../read/fields/words.js";
import { byCheck, groupBy } from "../pairing/names.js";

/**
 * A grader's groups in the order in which they came: one list for each version or, where a version
 * was run again in another input, for each run.
 */
export function stagesOf(groups: readonly Group[]): Group[][] {
  const repeated = byCheck(groups).some((own) => {
    const inputsOf = groupBy(own, ({ key }) => key.version);
    return [...inputsOf.values()].some((same) =>
      same.some(({ inputs }) => inputs[0] !== same[0]!.inputs[0]),
    );
  });
  const keyOf = ({ key, inputs }: Group) => JSON.stringify([key.version, repeated && inputs[0]]);
  return inOrder([...groupBy(groups, keyOf).values()], ({ key }) => key.version);
}

/** One check's groups within a stage, which differ by rubric. */
export function rubricsInOrder(groups: readonly Group[]): Group[] {
  const each = groups.map((group) => [group]);
  return inOrder(each, ({ key }) => key.rubric).flat();
}

/** By time where each follows the last; else by number where the names count up; else as given. */
function inOrder(stages: Group[][], nameOf: (group: Group) => string | null): Group[][] {
  if (stages.length < 2) return stages;
  const spans = stages
    .map((stage) => ({ stage, ...timeSpan(stage) }))
    .sort((a, b) => a.first - b.first);
  const follows = spans.every(
    ({ first }, at) => first > (spans[at - 1]?.mean ?? -Infinity) && first < Infinity,
  );
  if (follows) return spans.map(({ stage }) => stage);

  const name = ([group]: Group[]) => nameOf(group!) ?? "";
  const numbered = new Set(stages.map((stage) => name(stage).replace(/\d[\d.]*/g, "0"))).size === 1;
  const byName = (a: Group[], b: Group[]) => naturalOrder(name(a), name(b));
  const byInput = ([a]: Group[], [b]: Group[]) => a!.inputs[0]! - b!.inputs[0]!;
  return stages.toSorted((a, b) =>
    numbered ? byName(a, b) || byInput(a, b) : byInput(a, b) || byName(a, b),
  );
}

function timeSpan(groups: readonly Group[]): { first: number; mean: number } {
  let [first, mean, seen] = [Infinity, 0, 0];
  for (const { answers } of groups) {
    for (const time of answers.time ?? []) {
      if (Number.isNaN(time)) continue;
      if (time < first) first = time;
      mean += (time - mean) / ++seen;
    }
  }
  return { first, mean };
}
