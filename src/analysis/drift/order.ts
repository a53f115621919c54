import type { Group } from "../../model/dataset.js";
import { naturalOrder } from "../../read/fields/words.js";

type NameOf = (group: Group) => string | null;

const EARLIER = /(^|[^a-z])(old|before|base|baseline|original|previous)$/i;
const PRERELEASE = /[-.](alpha|beta|rc|pre|preview)[-.]?\d*$/i;
const MONTH_AND_DAY = /(?<![\d.])(0[1-9]|1[0-2])[0-3]\d(?![\d.])/;

/** By time where each follows the last; else by number where the names count up; else as given. */
export function inOrder(stages: Group[][], nameOf: NameOf): Group[][] {
  if (stages.length < 2) return stages;
  const timed = byTime(stages);
  if (timed) return timed;
  const name = ([group]: Group[]) => nameOf(group!) ?? "";
  const byName = (a: Group[], b: Group[]) => compareNames(name(a), name(b));
  const byInput = ([a]: Group[], [b]: Group[]) => a!.inputs[0]! - b!.inputs[0]!;
  // `0125` came a year after `0613`, so dates without a year yield to the order of the files.
  const numbered =
    countUp(stages.map(name)) && !stages.every((stage) => MONTH_AND_DAY.test(name(stage)));
  return stages.toSorted((a, b) =>
    numbered ? byName(a, b) || byInput(a, b) : byInput(a, b) || byName(a, b),
  );
}

/** Whether only the alphabet puts one of these before the other. */
export function isOrderGuessed(earlier: Group, later: Group): boolean {
  if (earlier.inputs[0] !== later.inputs[0] || byTime([[earlier], [later]])) return false;
  const field = earlier.key.version === later.key.version ? "rubric" : "version";
  const names = [earlier, later].map(({ key }) => key[field] ?? "");
  return !countUp(names) && names[0] !== "" && !EARLIER.test(names[0]!);
}

function compareNames(first: string, second: string): number {
  const ahead = (pattern: RegExp) => Number(pattern.test(second)) - Number(pattern.test(first));
  const [a, b] = [first, second].map((name) => name.replace(PRERELEASE, ""));
  return ahead(EARLIER) || naturalOrder(a!, b!) || ahead(PRERELEASE) || naturalOrder(first, second);
}

/** Whether the names differ only in their numbers, or in one last letter. */
function countUp(names: readonly string[]): boolean {
  const patternOf = (name: string) =>
    name
      .replace(PRERELEASE, "")
      .replace(/\d[\d.]*/g, "0")
      .replace(/(?<![a-z\d])[a-z]$/i, "a");
  return new Set(names.map(patternOf)).size === 1;
}

/** Null unless each starts after the middle of the last. */
function byTime(stages: Group[][]): Group[][] | null {
  const spans = stages
    .map((stage) => ({ stage, ...timeSpan(stage) }))
    .sort((a, b) => a.first - b.first);
  const follows = spans.every(
    ({ first }, at) => first > (spans[at - 1]?.mean ?? -Infinity) && first < Infinity,
  );
  return follows ? spans.map(({ stage }) => stage) : null;
}

function timeSpan(groups: readonly Group[]): { first: number; mean: number } {
  let [first, mean, seen] = [Infinity, 0, 0];
  for (const { answers } of groups) {
    for (const time of answers.time ?? []) {
      if (Number.isNaN(time)) continue;
      if (time < first) first = time;
      mean += (time - mean) / ++seen;
    }
  }
  return { first, mean };
}
