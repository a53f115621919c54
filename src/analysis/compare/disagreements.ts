import type { Dataset, Group } from "../../model/dataset.js";
import { type PairedSamples, positionsWhere } from "../../stats/sample.js";
import { listPaired, scoreOf } from "../pairing/listing.js";
import type { Evidence } from "./types.js";

/** The items that one grader or both get wrong, given each one's agreement item by item. */
export function listDisagreements(
  dataset: Dataset,
  groups: readonly [Group, Group],
  { first, second }: PairedSamples,
  seed: number,
): Evidence["disagreements"] {
  const { items, scale } = groups[0];
  // A high score is a sure mistake on a bad item, or where the score is of the answer itself.
  const sureness = (side: 0 | 1, item: number) =>
    (scale.passing && items.passShare[item]! > 0.5 ? -1 : 1) *
    (scoreOf(groups[side], item, seed) - 0.5);
  const list = (test: (a: number, b: number) => boolean, rank: (item: number) => number) => {
    const rows = positionsWhere(items.length, (at) => test(first.value[at]!, second.value[at]!));
    return listPaired(dataset, groups, rows, (item) => -rank(item), seed);
  };
  const failed = (side: 0 | 1, item: number) => Number.isNaN(scoreOf(groups[side], item, seed));
  const bothWrong = positionsWhere(
    items.length,
    (at) => first.value[at]! < 0.5 && second.value[at]! < 0.5 && !failed(0, at) && !failed(1, at),
  );
  const bothSure = (item: number) => -sureness(0, item) - sureness(1, item);
  return {
    bothWrong: listPaired(dataset, groups, bothWrong, bothSure, seed),
    onlyBaselineRight: list(
      (a, b) => a > 0.5 && b < 0.5,
      (item) => sureness(1, item),
    ),
    onlyCandidateRight: list(
      (a, b) => a < 0.5 && b > 0.5,
      (item) => sureness(0, item),
    ),
  };
}
