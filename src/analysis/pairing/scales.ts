import type { Group } from "../../model/dataset.js";
import type { Scale } from "../../model/scale.js";

/** For each class of one scale, its index in the other, by name in any case; -1 if it has none. */
export function classMap(from: Scale, to: Scale): number[] {
  const exact = new Map(to.classes.map((name, index) => [name, index]));
  const folded = new Map(to.classes.map((name, index) => [name.toLowerCase(), index]));
  return from.classes.map((name) => exact.get(name) ?? folded.get(name.toLowerCase()) ?? -1);
}

export function shareClasses(first: Scale, second: Scale): boolean {
  return classMap(first, second).some((index) => index >= 0);
}

/** Whether something says what passes for one and not the other, or one class passes for just one. */
export function passDifferently(first: Scale, second: Scale): boolean {
  if (first.passing === null || second.passing === null) return first.passing !== second.passing;
  const [passesFirst, passesSecond] = [new Set(first.passing), new Set(second.passing)];
  return classMap(first, second).some(
    (other, own) =>
      other >= 0 &&
      passesFirst.has(first.classes[own]!) !== passesSecond.has(second.classes[other]!),
  );
}

/** The group, on a scale that can hold the other's labels. Its own classes keep their places. */
export function widenScale(group: Group, other: Group): Group {
  const { scale, answers } = group;
  if (scale.kind === "rating" && group.labels.length === 0 && scale.passing === null) {
    const { classes, passing } = other.scale;
    const predicted = new Int32Array(answers.length).fill(-1);
    return { ...group, scale: { ...scale, classes, passing }, answers: { ...answers, predicted } };
  }
  if (scale.kind === "binary" || !shareClasses(scale, other.scale)) return group;
  const known = classMap(other.scale, scale);
  const added = other.scale.classes.filter((_, index) => known[index]! < 0);
  if (added.length === 0) return group;
  const classes = [...scale.classes, ...added];
  const alsoPassing = added.filter((name) => other.scale.passing?.includes(name));
  const passing = scale.passing && [...scale.passing, ...alsoPassing];
  const distribution = answers.distribution && new Float64Array(answers.length * classes.length);
  const width = scale.classes.length;
  for (let row = 0; distribution && row < answers.length; row++) {
    const own = answers.distribution!.subarray(row * width, (row + 1) * width);
    distribution.set(own, row * classes.length);
  }
  return {
    ...group,
    scale: { ...scale, classes, passing, ordered: false },
    answers: { ...answers, distribution },
  };
}
