import type { GroupRecalibration } from "../../analysis/recalibrate/types.js";
import { type Text, withCode } from "../document.js";
import { listOf, sentence, threeDecimals } from "../format.js";
import { figuresIn, showsError } from "./section.js";
import { METHOD_NAMES } from "./words.js";

export type Namer = (group: GroupRecalibration) => string;

export function isMapped({ method }: GroupRecalibration): boolean {
  return method !== null && method !== "none";
}

export function answerOf(groups: readonly GroupRecalibration[], nameOf: Namer): string {
  const [first] = groups;
  if (first === undefined) return "There is nothing to recalibrate: every check is deterministic.";
  if (groups.length === 1) return answerForOne(first);
  const named = (applies: (group: GroupRecalibration) => boolean) =>
    listOf(groups.filter(applies).map(nameOf), 3);
  const parts = [
    [named(isMapped), (names: string) => `recalibrate ${names}`],
    [named(({ method }) => method === "none"), (names: string) => `leave ${names} alone`],
    [
      named(({ method }) => method === null),
      (names: string) => `no map can be fitted for ${names}`,
    ],
  ] as const;
  return sentence(parts.flatMap(([names, say]) => (names === "" ? [] : [say(names)])).join("; "));
}

function answerForOne(group: GroupRecalibration): string {
  if (group.method === null) return `No map can be fitted: ${group.reason}.`;
  if (group.method === "none") {
    return `Leave the probabilities alone${group.forced ? "" : ": no map is clearly better on these labels"}.`;
  }
  const [before, after] = [group.before, group.after].map((side) => figuresIn(side)?.ece.value);
  const remains = showsError(group.after) ? ", but some error remains" : "";
  const subject = `The ${METHOD_NAMES[group.method]} map`;
  if (after === undefined) return `${subject} is fitted, but there are too few labels to judge it.`;
  if (before === undefined) {
    return `${subject} turns the grader's numbers into probabilities, with an ECE of ${threeDecimals(after)} on held-out items.`;
  }
  return `${subject} takes ECE from ${threeDecimals(before)} to ${threeDecimals(after)} on held-out items${remains}.`;
}

export function nextStepOf(groups: readonly GroupRecalibration[], saved: string | undefined): Text {
  const worse = groups.some(
    (group) => group.method !== null && (group.gain.value ?? 0) < 0 && group.forced,
  );
  if (worse)
    return withCode(
      "This method does worse than no map on held-out items. Run again without `--method`.",
    );
  if (groups.some(isMapped)) {
    const apply = {
      code: `calibrant recalibrate FILE --apply ${saved ?? "maps.json"} --out recalibrated.csv`,
    };
    return saved === undefined
      ? ["Add ", { code: "--save maps.json" }, ", then run ", apply, " on any answers."]
      : ["Run ", apply, " on any answers."];
  }
  if (
    groups.some(
      (group) => group.method === "none" && group.reserved > 0 && showsError(group.before),
    )
  ) {
    return withCode(
      "Some error shows, but part of the labels were kept back to certify a band. To fit on them all, add `--reserve 0`.",
    );
  }
  if (groups.some(({ method }) => method === "none")) {
    return withCode("Draw the lines on the grader's own scores, with `calibrant thresholds`.");
  }
  const sampling = groups.find((group) =>
    ["biased", "unlabelled"].includes(group.sampling.method),
  )?.sampling;
  return withCode(sampling?.note ?? "See what the labels do support, with `calibrant report`.");
}
