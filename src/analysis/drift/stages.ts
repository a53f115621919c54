import type { Group } from "../../model/dataset.js";
import { byCheck, groupBy } from "../pairing/groups.js";
import { inOrder } from "./order.js";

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
