import type { Dataset, Group, Labels } from "../model/dataset.js";
import { quoteList } from "../model/errors.js";
import { mapNamedIn } from "../model/map-version.js";
import { NO } from "../model/scale.js";
import { keyOf, textOf, YES_NO } from "./fields/words.js";

/** In recalibrated rows: `yes` where the item's labels helped to fit the map, and otherwise `no`. */
export const FITTED_COLUMN = "fitted_map";

/**
 * Leaves out the labels that fitted a map, however they came back, so that no command can judge
 * the map or certify a band on them. Recalibrated rows that have lost their mark count as fitted.
 */
export function withoutFittedLabels(dataset: Dataset): Dataset {
  const checks = new Set<string>();
  const groups = dataset.groups.map((group) => {
    const fitted = fittedItems(group);
    if (!fitted?.includes(1)) return group;
    checks.add(group.key.check);
    return withoutLabels(group, fitted);
  });
  if (checks.size === 0) return dataset;
  const message = `The answers to ${quoteList([...checks])} are recalibrated. Labels count only where ${FITTED_COLUMN} is "no", since those that fitted the map would flatter it.`;
  const warnings = [...dataset.warnings, { code: "labels-fitted-map", message }];
  return { ...dataset, groups, warnings };
}

function fittedItems({ key, items, answers }: Group): Uint8Array | null {
  const marks = answers.extra?.get(FITTED_COLUMN);
  const unmarkedIsFitted = mapNamedIn(key.version) !== null;
  if (!marks && !unmarkedIsFitted) return null;
  const isFitted = (mark: unknown) => {
    if (mark === "yes" || mark === "no") return mark === "yes";
    const text = textOf(mark);
    return text === "" ? unmarkedIsFitted : YES_NO.get(keyOf(text)) !== NO;
  };
  const fitted = new Uint8Array(items.length);
  for (let item = 0; item < items.length; item++) {
    for (let row = items.answerStart[item]!; row < items.answerStart[item + 1]!; row++) {
      if (isFitted(marks?.[row])) fitted[item] = 1;
    }
  }
  return fitted;
}

/** The group, with the items marked 1 made unlabelled. */
export function withoutLabels(group: Group, marked: Uint8Array): Group {
  const { items, labels } = group;
  const kept = new Uint8Array(labels.length);
  const labelStart = new Uint32Array(items.length + 1);
  for (let item = 0; item < items.length; item++) {
    const [from, to] = [items.labelStart[item]!, items.labelStart[item + 1]!];
    if (!marked[item]) kept.fill(1, from, to);
    labelStart[item + 1] = labelStart[item]! + (marked[item] ? 0 : to - from);
  }
  const isKept = (_: unknown, row: number) => kept[row] === 1;
  const left: Labels = {
    length: labelStart[items.length]!,
    class: labels.class.filter(isKept),
    passes: labels.passes.filter(isKept),
    share: labels.share.filter(isKept),
    rater: labels.rater?.filter(isKept) ?? null,
    extra: new Map([...(labels.extra ?? [])].map(([name, cells]) => [name, cells.filter(isKept)])),
  };
  const passShare = items.passShare.map((share, item) => (marked[item] ? Number.NaN : share));
  return { ...group, items: { ...items, labelStart, passShare }, labels: left };
}
