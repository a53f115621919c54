import type { Dataset, Group } from "../model/dataset.js";

/** One item of a group, in plain values. A grader failure has the score null. */
export interface PlainItem {
  scores: (number | null)[];
  labels: string[];
  passShare: number | null;
}

const orNull = (value: number) => (Number.isNaN(value) ? null : value);

/** A group's items by name, for a test to compare with what it expects. */
export function plainItems(
  dataset: Dataset,
  group: Group = dataset.groups[0]!,
): Record<string, PlainItem> {
  const { items, answers, labels, scale } = group;
  const entries = Array.from(items.id, (id, item) => {
    const rows = [...labels.class.keys()].slice(items.labelStart[item], items.labelStart[item + 1]);
    const plain = {
      scores: Array.from(
        answers.score.subarray(items.answerStart[item], items.answerStart[item + 1]),
        orNull,
      ),
      labels: rows.map(
        (row) => scale.classes[labels.class[row]!] ?? (labels.passes[row] ? "pass" : "fail"),
      ),
      passShare: orNull(items.passShare[item]!),
    };
    return [dataset.itemName(id) ?? `#${item}`, plain] as const;
  });
  return Object.fromEntries(entries);
}

/** Everything in a dataset that a result can depend on, without the ids, which are arbitrary. */
export function essence(dataset: Dataset): unknown {
  return dataset.groups.map(({ key, scale, items, answers, labels, labelSources }) => ({
    key,
    scale,
    labelSources,
    items: { ...items, id: Array.from(items.id, (id) => dataset.itemName(id)) },
    answers: {
      ...answers,
      extra: null,
      run: answers.run && Array.from(answers.run, (run) => dataset.runs[run]),
    },
    labels: {
      ...labels,
      extra: null,
      rater: labels.rater && Array.from(labels.rater, (rater) => dataset.raters[rater] ?? rater),
    },
  }));
}
