import { type Group, isFailure } from "../../model/dataset.js";
import type { Decide } from "./best-cut.js";

/** Counts how often each decision was made in an item's answered runs. Reuse it from item to item. */
export class DecisionCounts {
  readonly counts = new Map<number, number>();
  runs = 0;

  constructor(
    private readonly group: Group,
    private readonly decide: Decide,
  ) {}

  read(item: number): this {
    const { items, answers } = this.group;
    this.counts.clear();
    this.runs = 0;
    for (let row = items.answerStart[item]!; row < items.answerStart[item + 1]!; row++) {
      if (isFailure(answers, row)) continue;
      const decision = this.decide(item, row);
      this.counts.set(decision, (this.counts.get(decision) ?? 0) + 1);
      this.runs++;
    }
    return this;
  }

  /** The chance that two of its runs decide differently. NaN with fewer than two. */
  get flipChance(): number {
    return 1 - (this.#matches(this) - this.runs) / (this.runs * (this.runs - 1));
  }

  /** The chance that one of its runs and one of the other's decide differently. */
  flipChanceWith(other: DecisionCounts): number {
    return 1 - this.#matches(other) / (this.runs * other.runs);
  }

  #matches(other: DecisionCounts): number {
    let matches = 0;
    for (const [decision, runs] of this.counts) matches += runs * (other.counts.get(decision) ?? 0);
    return matches;
  }
}

export function runsOf({ items }: Group, item: number): number {
  return items.answerStart[item + 1]! - items.answerStart[item]!;
}
