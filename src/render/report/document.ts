import type { Report } from "../../analysis/report/types.js";
import type { Block, Document } from "../document.js";
import { count, listOf, plural } from "../format.js";
import { labelSourceNotes } from "../label-sources.js";
import { readingLines } from "../reading.js";
import { type Entry, entriesOf, gradersOf, unitOf } from "./entries.js";
import { answerOf, nextStepOf } from "./headline.js";
import { pageOverview, summaryOverview } from "./overview.js";
import { groupSection, groupSummary } from "./section.js";

/** How many groups, worst first, get each treatment. These keep a page under 5 MB. */
const MOST = { inFull: 25, sections: 200, pageRows: 1000, summaryRows: 50 };

export function reportDocument(report: Report): Document {
  const { groups } = report;
  const entries = entriesOf(groups);
  const graders = gradersOf(groups);
  const labelled = groups.filter((group) => group.labelled > 0);
  return {
    title:
      graders.length === 0 ? "Calibration report" : `Calibration report: ${listOf(graders, 3)}`,
    answer: answerOf(groups),
    nextStep: nextStepOf(entries),
    script: "render/report/lines",
    blocks: [
      ...(entries.length === 0 ? [] : overview(entries)),
      ...(entries.length === 1 ? groupSummary(entries[0]!) : []),
      ...labelSourceNotes(labelled.flatMap((group) => group.labelSources)),
      ...inputPointer(report),
      ...entries
        .slice(0, MOST.sections)
        .map((entry, index) => groupSection(entry, { inFull: index < MOST.inFull })),
      readingSection(report),
    ],
  };
}

function overview(entries: Entry[]): Block[] {
  const unit = unitOf(entries.map(({ group }) => group));
  return [
    ...pageOverview(entries.slice(0, MOST.pageRows), MOST.sections),
    ...(entries.length === 1 ? [] : summaryOverview(entries.slice(0, MOST.summaryRows))),
    ...limitNotes(entries.length, unit),
  ];
}

function limitNotes(total: number, unit: string): Block[] {
  const of = `Of ${plural(total, unit)}`;
  const rest = [
    "; ",
    { code: "--where" },
    " picks out others, and ",
    { code: "--json" },
    " gives all.",
  ];
  const treatments = [
    `the ${MOST.inFull} that most need attention are shown in full`,
    total > MOST.sections
      ? `the next ${MOST.sections - MOST.inFull} have their two main charts`
      : "the rest have their two main charts",
    ...(total > MOST.pageRows ? [`the table stops at ${count(MOST.pageRows)}`] : []),
  ];
  const notes: Block[] = [];
  if (total > MOST.inFull) {
    const text = [`${of}, ${listOf(treatments)}`, ...rest];
    notes.push({ type: "note", tone: "neutral", only: "page", text });
  }
  if (total > MOST.summaryRows) {
    const text = [`${of}, these are the ${MOST.summaryRows} that most need attention`, ...rest];
    notes.push({ type: "note", tone: "neutral", only: "summary", text });
  }
  return notes;
}

/** Someone who is sent the page has not seen what the command printed. */
function inputPointer({ reading, warnings }: Report): Block[] {
  const unjoined = reading.join?.labelsWithoutAnswer.count ?? 0;
  const setAside = reading.rowsRead - reading.rowsUsed;
  const points = [
    ...(setAside > 0 ? [`${plural(setAside, "row")} set aside`] : []),
    ...(unjoined > 0 ? [`${plural(unjoined, "label")} without an answer`] : []),
    ...(warnings.length > 0 ? [plural(warnings.length, "note")] : []),
  ];
  if (points.length === 0) return [];
  const link = { link: "how the input was read", to: "input" };
  return [
    { type: "note", tone: "warning", only: "page", text: ["See ", link, `: ${listOf(points)}.`] },
  ];
}

const MOST_WARNINGS = 50;

/** The command prints all this on stderr, so the summaries leave it out. */
function readingSection({ reading, warnings }: Report): Block {
  const notes = warnings.slice(0, MOST_WARNINGS).map(({ message }) => message);
  if (warnings.length > MOST_WARNINGS) {
    notes.push(`The JSON result holds ${plural(warnings.length - MOST_WARNINGS, "more note")}.`);
  }
  return {
    type: "section",
    only: "page",
    id: "input",
    title: "How the input was read",
    blocks: [
      { type: "list", items: readingLines(reading) },
      ...notes.map((text): Block => ({ type: "note", tone: "warning", text })),
    ],
  };
}
