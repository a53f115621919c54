import type { Group } from "../../model/dataset.js";
import { naturalOrder } from "../../read/fields/words.js";
import { byCheck, groupBy } from "../pairing/names.js";

/**
 * A grader's groups in the order in which they came: a stage for each version or, where a version
 * was run again in another input, for each run.
 */
export class Stages {
  readonly #stages: Group[][];
  readonly #place: Map<Group, number>;
  readonly #lastChecks: Set<string>;
  /** The stages that share a check with the last, and so were replaced by it. */
  readonly #replaced: boolean[];

  constructor(groups: readonly Group[]) {
    const inputsOf = (same: Group[]) => new Set(same.map(({ inputs }) => inputs[0])).size;
    const repeated = byCheck(groups).some((own) =>
      [...groupBy(own, ({ key }) => key.version).values()].some((same) => inputsOf(same) > 1),
    );
    const keyOf = ({ key, inputs }: Group) => JSON.stringify([key.version, repeated && inputs[0]]);
    const stages = inOrder([...groupBy(groups, keyOf).values()], ({ key }) => key.version);
    this.#stages = stages;
    this.#place = new Map(stages.flatMap((stage, at) => stage.map((group) => [group, at])));
    this.#lastChecks = new Set(stages.at(-1)!.map(({ key }) => key.check));
    this.#replaced = stages.map((stage) =>
      stage.some(({ key }) => this.#lastChecks.has(key.check)),
    );
  }

  /** One group of each stage. */
  get firstGroups(): Group[] {
    return this.#stages.map(([first]) => first!);
  }

  of(group: Group): number {
    return this.#place.get(group)!;
  }

  /** One check's groups, by stage and then by rubric. */
  inOrder(groups: readonly Group[]): Group[] {
    const byStage = [...groupBy(groups, (group) => this.of(group))].sort(([a], [b]) => a - b);
    return byStage.flatMap(([, own]) => {
      const rubrics = own.map((group) => [group]);
      return inOrder(rubrics, ({ key }) => key.rubric).flat();
    });
  }

  /** Whether the last stage lacks a check that a stage it replaced had. */
  dropped(groups: readonly Group[]): boolean {
    const wasReplaced = groups.some((group) => this.#replaced[this.of(group)]);
    return wasReplaced && !this.#lastChecks.has(groups[0]!.key.check);
  }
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
