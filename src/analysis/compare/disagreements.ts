import type { Dataset } from "../../model/dataset.js";
import { type PairedSamples, positionsWhere } from "../../stats/sample.js";
import { listPaired, scoreOf } from "../pairing/listing.js";
import type { Aligned } from "../pairing/match.js";
import type { Evidence } from "./types.js";

/** The items that one grader or both get wrong, given each one's agreement item by item. */
export function listDisagreements(
  dataset: Dataset,
  groups: Aligned,
  { first, second }: PairedSamples,
  seed: number,
): Evidence["disagreements"] {
  const { items, scale } = groups[0];
  // A high score is a sure mistake on a bad item, or where the score is of the answer itself.
  const sureness = (side: 0 | 1, item: number) =>
    (scale.passing && items.passShare[item]! > 0.5 ? -1 : 1) *
    (scoreOf(groups[side], item, seed) - 0.5);
  const list = (test: (item: number) => boolean, rank: (item: number) => number) =>
    listPaired(dataset, groups, positionsWhere(items.length, test), (item) => -rank(item), seed);
  const agreement = [first.value, second.value] as const;
  const isWrong = (side: 0 | 1, item: number) => agreement[side][item]! < 0.5;
  const answeredWrongly = (side: 0 | 1, item: number) =>
    isWrong(side, item) && !Number.isNaN(scoreOf(groups[side], item, seed));
  const onlyWrong = (side: 0 | 1) =>
    list(
      (item) => isWrong(side, item) && agreement[1 - side]![item]! > 0.5,
      (item) => sureness(side, item),
    );
  return {
    bothWrong: list(
      (item) => answeredWrongly(0, item) && answeredWrongly(1, item),
      (item) => sureness(0, item) + sureness(1, item),
    ),
    onlyBaselineRight: onlyWrong(1),
    onlyCandidateRight: onlyWrong(0),
  };
}
