import { type Dataset, type Group, isLabelled } from "../../model/dataset.js";
import { type FittedItems, unpackHashes } from "../../model/map.js";
import { FITTED_COLUMN, withoutLabels } from "../../read/map-fitted.js";
import { fittedCount } from "./parts.js";

interface FittedCounts {
  /** For each row of the item table, how many of its items helped to fit the map. */
  counts: Float64Array;
  /** Whether some are counted only because nothing shows that they did not. */
  assumed: boolean;
}

/** @param newItems The user's word that rows which cannot be recognised fitted nothing. */
export function findFitted(
  dataset: Dataset,
  group: Group,
  fitted: FittedItems,
  newItems: boolean,
): FittedCounts {
  const { items } = group;
  const hashes = unpackHashes(fitted.hashes);
  const known = items.hash.map((hash) => Number(hashes.has(hash | 0)));
  const sameInput = known.reduce((sum, one) => sum + one, 0) >= hashes.size;
  let assumed = false;
  const counts = items.count.map((count, item) => {
    if (known[item]) return fittedCount(items, item, fitted) || count;
    const named = group.itemsNamed || dataset.itemName(items.id[item]!) !== null;
    // No label can be joined later to a row without a name.
    if (sameInput || newItems || (named ? fitted.named : !isLabelled(items, item))) return 0;
    assumed = true;
    return count;
  });
  return { counts, assumed };
}

/**
 * The group with its fitted items marked and unlabelled. A row whose `count` was only partly
 * fitted becomes two, the second in a group of its own. A named item cannot, and counts as fitted.
 */
export function markFitted(dataset: Dataset, group: Group, counts: Float64Array): Group[] {
  const { items } = group;
  const split = Uint8Array.from(counts, (count, item) =>
    Number(count > 0 && count < items.count[item]! && dataset.itemName(items.id[item]!) === null),
  );
  const fitted = Uint8Array.from(counts, (count) => Number(count > 0));
  if (!split.includes(1)) return [marked(group, fitted, items.count)];
  return [
    marked(
      group,
      fitted,
      items.count.map((count, item) => (split[item] ? counts[item]! : count)),
    ),
    marked(
      group,
      split.map(() => 0),
      items.count.map((count, item) => split[item]! * (count - counts[item]!)),
    ),
  ];
}

function marked(group: Group, fitted: Uint8Array, count: Float64Array): Group {
  const { items, answers, ...rest } = withoutLabels(group, fitted);
  const marks = Array.from({ length: answers.length }, () => "no");
  for (let item = 0; item < items.length; item++) {
    if (fitted[item]) marks.fill("yes", items.answerStart[item], items.answerStart[item + 1]);
  }
  const extra = new Map([...(answers.extra ?? []), [FITTED_COLUMN, marks]]);
  return { ...rest, items: { ...items, count }, answers: { ...answers, extra } };
}
