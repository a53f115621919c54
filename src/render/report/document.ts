import type { Report } from "../../analysis/report/types.js";
import type { Block, Document } from "../document.js";
import { listOf } from "../format.js";
import { inputPointer, inputSection } from "../input-section.js";
import { labelSourceNotes } from "../label-sources.js";
import { limitNotes, MOST_ROWS, mostSections, type SectionLimits } from "../limits.js";
import { type Entry, entriesOf, gradersOf, unitOf } from "./entries.js";
import { answerOf, nextStepOf } from "./headline.js";
import { pageOverview, summaryOverview } from "./overview.js";
import { groupSection, groupSummary } from "./section.js";
import { curvesOf } from "./verdict.js";

/** How many groups, worst first, have a section, and how many a whole one. */
const MOST = { sections: 200, inFull: 25 };

export function reportDocument(report: Report): Document {
  const { groups } = report;
  const entries = entriesOf(groups);
  const graders = gradersOf(groups);
  const labelled = groups.filter((group) => group.labelled > 0);
  const curves = groups.flatMap(curvesOf).map(({ curve }) => curve);
  const limits = {
    sections: mostSections(MOST.sections, curves),
    inFull: mostSections(MOST.inFull, curves),
  };
  return {
    title:
      graders.length === 0 ? "Calibration report" : `Calibration report: ${listOf(graders, 3)}`,
    answer: answerOf(groups),
    nextStep: nextStepOf(entries),
    script: "render/report/lines",
    blocks: [
      ...(entries.length === 0 ? [] : overview(entries, limits)),
      ...(entries.length === 1 ? groupSummary(entries[0]!) : []),
      ...labelSourceNotes(labelled.flatMap((group) => group.labelSources)),
      ...inputPointer(report),
      ...entries
        .slice(0, limits.sections)
        .map((entry, index) => groupSection(entry, { inFull: index < limits.inFull })),
      inputSection(report),
    ],
  };
}

function overview(entries: Entry[], limits: SectionLimits): Block[] {
  const unit = unitOf(entries.map(({ group }) => group));
  return [
    ...pageOverview(entries.slice(0, MOST_ROWS.page), limits.sections),
    ...(entries.length === 1 ? [] : summaryOverview(entries.slice(0, MOST_ROWS.summary))),
    ...limitNotes(entries.length, unit, limits),
  ];
}
