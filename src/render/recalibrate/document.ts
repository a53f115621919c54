import type { GroupRecalibration, Recalibration } from "../../analysis/recalibrate/types.js";
import { readingSection } from "../compare/parts.js";
import {
  type Block,
  type Cell,
  type Document,
  type Table,
  type Text,
  withCode,
} from "../document.js";
import { count, graderName, listOf, NO_VALUE, plural, rangeOf, sentence } from "../format.js";
import { groupNamer } from "../group-names.js";
import { labelSourceNotes } from "../label-sources.js";
import { figuresIn, groupBlocks, showsError, threeDecimals } from "./section.js";
import { METHOD_NAMES, parametersOf } from "./words.js";

const MOST_SECTIONS = 40;

type Namer = (group: GroupRecalibration) => string;

/** @param saved The file that the maps are written to, if any. */
export function recalibrationDocument(result: Recalibration, saved?: string): Document {
  const nameOf = groupNamer(result.groups);
  const groups = result.groups.toSorted((a, b) => Number(isMapped(b)) - Number(isMapped(a)));
  const sections = groups.slice(0, MOST_SECTIONS).flatMap((group, index): Block[] => {
    if (group.method === null) return [];
    const blocks = groupBlocks(group, result.maps[group.map]!.curve);
    const heading = { id: `group-${index + 1}`, title: nameOf(group), subtitle: graderName(group) };
    return [{ type: "section", only: "page", ...heading, blocks }];
  });
  const explanation =
    "ECE is the mean gap between stated and observed. Each item in the after figure was scored by a map chosen and fitted without it. A map repairs what the numbers mean, not how well they tell good from bad.";
  return {
    title: "Calibrant recalibration",
    answer: answerOf(groups, nameOf),
    nextStep: nextStepOf(groups, saved),
    blocks: [
      ...labelSourceNotes(groups.flatMap(({ labelSources }) => labelSources)),
      overview(result, groups, nameOf),
      ...(groups.some(isMapped)
        ? [{ type: "paragraph", muted: true, text: explanation } as const]
        : []),
      ...sections,
      readingSection(result),
    ],
  };
}

function isMapped({ method }: GroupRecalibration): boolean {
  return method !== null && method !== "none";
}

function answerOf(groups: readonly GroupRecalibration[], nameOf: Namer): string {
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

function nextStepOf(groups: readonly GroupRecalibration[], saved: string | undefined): Text {
  const worse = groups.some(
    (group) => group.method !== null && (group.gain.value ?? 0) < 0 && group.forced,
  );
  if (worse)
    return "This method does worse than no map on held-out items. Run again without --method.";
  if (groups.some(isMapped)) {
    const apply = {
      code: `calibrant recalibrate FILE --apply ${saved ?? "maps.json"} --out recalibrated.csv`,
    };
    return saved === undefined
      ? ["Add ", { code: "--save maps.json" }, ", then run ", apply, "."]
      : ["Run ", apply, "."];
  }
  if (
    groups.some(
      (group) => group.method === "none" && group.reserved > 0 && showsError(group.before),
    )
  ) {
    return withCode(
      "Some error shows, but only part of the labels chose. To use them all, add `--reserve 0`.",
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

function overview(
  { maps }: Recalibration,
  groups: readonly GroupRecalibration[],
  nameOf: Namer,
): Table {
  const rows = groups.map((group, index): Cell[] => {
    const name = nameOf(group);
    if (group.method === null) {
      return [
        name,
        { text: { badge: "No map", tone: "neutral" }, detail: group.reason },
        NO_VALUE,
        NO_VALUE,
        count(group.labelled),
      ];
    }
    const eceCell = (side: typeof group.before): Cell => {
      const ece = figuresIn(side)?.ece;
      return ece
        ? { text: threeDecimals(ece.value), detail: rangeOf(ece, threeDecimals) }
        : NO_VALUE;
    };
    const badge = {
      badge: METHOD_NAMES[group.method],
      tone: isMapped(group) ? "warning" : "neutral",
    } as const;
    return [
      index < MOST_SECTIONS ? { link: name, to: `group-${index + 1}` } : name,
      isMapped(group) ? { text: badge, detail: parametersOf(maps[group.map]!.curve) } : badge,
      eceCell(group.before),
      eceCell(group.after),
      isMapped(group)
        ? {
            text: `${count(group.fitted)} fitted`,
            detail: `${plural(group.reserved, "item")} reserved`,
          }
        : count(group.labelled),
    ];
  });
  const numbers = ["ECE before", "ECE after", "Labelled"].map((label) => ({
    label,
    numeric: true,
  }));
  return { type: "table", columns: [{ label: "Check" }, { label: "Map" }, ...numbers], rows };
}
