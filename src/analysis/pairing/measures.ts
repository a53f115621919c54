import { type Group, isFailure } from "../../model/dataset.js";
import { statesProbabilities } from "../../model/scale.js";
import { squaredError } from "../../stats/brier.js";
import { type PairedSamples, pairSamples, type Sample } from "../../stats/sample.js";
import { labelShare } from "../measure/terms.js";
import type { Graded, Pair } from "./graded.js";

/** A figure that is a mean over items of a value from 0 to 1. */
export interface Measure {
  /** Of one answer. NaN leaves the answer out. */
  value: (item: number, row: number) => number;
  /** The value of a grader failure. */
  failure: number | ((item: number) => number);
  /** Whether it rests on labels, and so takes their weights. */
  labelled: boolean;
  /** The part of an item that the mean is over, such as the share of raters who fail it. */
  part?: (item: number) => number;
}

/** The share of raters who agree with an answer. A failure agrees with none. */
export function agreement({ group, terms, decide }: Graded): Measure | null {
  const { passShare } = group.items;
  const value: Measure["value"] | null = terms
    ? (item, row) => labelShare(group, terms, item, terms.answered(row))
    : decide && ((item, row) => (decide(item, row) ? passShare[item]! : 1 - passShare[item]!));
  return value && { value, failure: 0, labelled: true };
}

/**
 * Bad items that the grader did not catch. A failure lets nothing through, yet it counts here:
 * otherwise a grader could better its figure by not answering where it is unsure.
 */
export function missed({ group: { items }, decide }: Graded): Measure | null {
  const part = (item: number) => 1 - items.passShare[item]!;
  return decide && { value: decide, failure: 1, labelled: true, part };
}

/** Good items that the grader did not pass. */
export function blocked({ group: { items }, decide }: Graded): Measure | null {
  if (!decide) return null;
  const part = (item: number) => items.passShare[item]!;
  return { value: (item, row) => 1 - decide(item, row), failure: 1, labelled: true, part };
}

/** What the score is the chance of: passing or, where nothing says what passes, being right. */
export function outcomeOf(graded: Graded): Measure["value"] | null {
  const { scale, items } = graded.group;
  return scale.passing ? (item) => items.passShare[item]! : (agreement(graded)?.value ?? null);
}

/** Of the score, so that it means the same for every kind. */
export function brier(graded: Graded): Measure | null {
  const { scale, answers } = graded.group;
  const outcome = outcomeOf(graded);
  if (!statesProbabilities(scale) || !outcome) return null;
  const value: Measure["value"] = (item, row) =>
    squaredError(answers.score[row]!, outcome(item, row));
  return { value, failure: Number.NaN, labelled: true };
}

export function failures(): Measure {
  return { value: () => 0, failure: 1, labelled: false };
}

export function valueOfFailure({ failure }: Measure, item: number): number {
  return typeof failure === "number" ? failure : failure(item);
}

/** Answers grouped into units: unit `i` is of `item[i]`, with `row[start[i]]` up to the next start. */
export interface Units {
  /** Null where the units are the item table's rows, with their own answers. */
  item: Uint32Array | null;
  row: Uint32Array | null;
  start: Uint32Array;
  count: Float64Array;
}

function itemUnits({ items }: Group): Units {
  return { item: null, row: null, start: items.answerStart, count: items.count };
}

/** One value per unit: the mean of its repeats. Null where the measure cannot be had. */
export function sampleOf(
  { group, weight: labelWeight }: Pick<Graded, "group" | "weight">,
  measure: Measure | null,
  { item: itemOf, row: rowOf, start, count }: Units = itemUnits(group),
): Sample | null {
  if (measure === null || (measure.labelled && labelWeight === null)) return null;
  // Where only the labelled items were graded, they are as uneven a sample for any figure.
  const weighs = measure.labelled || (labelWeight !== null && !labelWeight.includes(0));
  const weight = new Float64Array(count.length);
  const value = new Float64Array(count.length).fill(Number.NaN);
  const failure = (item: number) => valueOfFailure(measure, item);
  let heaviest = 0;
  for (let unit = 0; unit < count.length; unit++) {
    const item = itemOf ? itemOf[unit]! : unit;
    const whole = weighs ? labelWeight![item]! : 1;
    if (whole > heaviest) heaviest = whole;
    const part = whole > 0 ? (measure.part?.(item) ?? 1) : 0;
    if (!(part > 1e-9 && count[unit]! > 0)) continue;
    let sum = 0;
    let used = 0;
    for (let at = start[unit]!; at < start[unit + 1]!; at++) {
      const row = rowOf ? rowOf[at]! : at;
      const one = isFailure(group.answers, row) ? failure(item) : measure.value(item, row);
      if (Number.isNaN(one)) continue;
      sum += one;
      used++;
    }
    weight[unit] = (whole * part * used) / (start[unit + 1]! - start[unit]!);
    value[unit] = sum / used;
  }
  return { count, weight, value, heaviest };
}

/** Null where either grader lacks the measure. */
export function pairedSamples(
  pair: Pair,
  measureOf: (graded: Graded) => Measure | null,
): PairedSamples | null {
  const [first, second] = pair.map((graded) => sampleOf(graded, measureOf(graded)));
  return first && second ? pairSamples(first, second) : null;
}
