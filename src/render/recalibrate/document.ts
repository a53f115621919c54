import type { GroupRecalibration, Recalibration } from "../../analysis/recalibrate/types.js";
import { estimateCell, sectionId, sectionLink } from "../cells.js";
import type { Block, Cell, Document, Table } from "../document.js";
import { count, graderName, NO_VALUE, plural, threeDecimals } from "../format.js";
import { groupNamer } from "../group-names.js";
import { inputPointer, inputSection } from "../input-section.js";
import { labelSourceNotes } from "../label-sources.js";
import { mostSections } from "../limits.js";
import { answerOf, isMapped, type Namer, nextStepOf } from "./headline.js";
import { figuresIn, groupBlocks } from "./section.js";
import { METHOD_NAMES, parametersOf } from "./words.js";

const MOST_SECTIONS = 40;

/** @param saved The file that the maps are written to, if any. */
export function recalibrationDocument(result: Recalibration, saved?: string): Document {
  const nameOf = groupNamer(result.groups);
  const groups = result.groups.toSorted((a, b) => Number(isMapped(b)) - Number(isMapped(a)));
  const curves = groups.flatMap((group) =>
    group.method === null
      ? []
      : [group.before, group.after].flatMap((side) => figuresIn(side)?.curve ?? []),
  );
  const most = mostSections(MOST_SECTIONS, curves);
  const sections = groups.slice(0, most).flatMap((group, index): Block[] => {
    if (group.method === null) return [];
    const blocks = groupBlocks(group, result.maps[group.map]!.curve);
    const heading = { id: sectionId(index), title: nameOf(group), subtitle: graderName(group) };
    return [{ type: "section", only: "page", ...heading, blocks }];
  });
  const explanation =
    "ECE is the mean gap between stated and observed. Each item in the after figure was scored by a map chosen and fitted without it. A map repairs what the numbers mean, not how well they tell good from bad.";
  return {
    title: "Recalibration report",
    answer: answerOf(groups, nameOf),
    nextStep: nextStepOf(groups, saved),
    blocks: [
      overview(result, groups, nameOf, most),
      ...(groups.some(isMapped)
        ? [{ type: "paragraph", muted: true, text: explanation } as const]
        : []),
      ...labelSourceNotes(groups.flatMap(({ labelSources }) => labelSources)),
      ...inputPointer(result),
      ...sections,
      inputSection(result),
    ],
  };
}

function overview(
  { maps }: Recalibration,
  groups: readonly GroupRecalibration[],
  nameOf: Namer,
  sections: number,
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
    const eceCell = (side: typeof group.before) =>
      estimateCell(figuresIn(side)?.ece, threeDecimals);
    const badge = {
      badge: METHOD_NAMES[group.method],
      tone: isMapped(group) ? "warning" : "neutral",
    } as const;
    return [
      sectionLink(name, index, sections),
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
