import type { Group } from "../../model/dataset.js";
import { classShare } from "../../model/item.js";
import { passingFlags } from "../../model/scale.js";

/** The terms in which a group's answers and labels can be set side by side. */
export interface Terms {
  classes: string[];
  ordered: boolean;
  /** False where the two meet only as `fail` and `pass`. */
  byClass: boolean;
  /** For each row of the labels, an index into `classes`. */
  labelled: ArrayLike<number>;
  /** Likewise for a row of the answers. */
  answered: (row: number) => number;
}

/** Class against class where every label names one, else pass against fail, else null. */
export function termsOf(group: Group): Terms | null {
  const { scale, answers, labels } = group;
  if (scale.kind !== "rating" && !labels.class.includes(-1)) {
    const { classes, ordered } = scale;
    const answered = (row: number) => answers.predicted[row]!;
    return { classes, ordered, byClass: true, labelled: labels.class, answered };
  }
  const answered = ownVerdict(group);
  if (answered === null || labels.passes.includes(-1)) return null;
  const classes = ["fail", "pass"];
  return { classes, ordered: false, byClass: false, labelled: labels.passes, answered };
}

/** Whether the grader's own answer passes (1) or fails (0), before any band. Null if unknown. */
export function ownVerdict({ scale, answers }: Group): ((row: number) => number) | null {
  const passes = passingFlags(scale);
  const { predicted, value, score } = answers;
  const gaveClass = (given: number, row: number) => given >= 0 || Number.isNaN(score[row]);
  if (scale.kind !== "rating" || predicted.every(gaveClass)) {
    return passes && ((row) => Number(passes[predicted[row]!]));
  }
  const { passFrom } = scale;
  return passFrom === undefined ? null : (row) => Number(value[row]! >= passFrom);
}

/** `classShare` in these terms, and 0 for an unlabelled item. */
export function labelShare(group: Group, terms: Terms, item: number, wanted: number): number {
  return classShare(group, item, wanted, terms.labelled) || 0;
}
