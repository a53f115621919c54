import type { GroupReport } from "../../analysis/report/types.js";
import type { Kind } from "../../model/scale.js";
import { DEFAULT_CHECK } from "../../read/fields/names.js";
import { bandDisagreements, bandEvidence } from "../band/evidence.js";
import { sidesOf } from "../band/words.js";
import type { Chart } from "../charts/chart.js";
import { reliabilityChart } from "../charts/reliability.js";
import { type Block, withCode } from "../document.js";
import { count, graderName, listOf, plural, shorten } from "../format.js";
import { calibrationDetails, curveTitle } from "./calibration.js";
import { confidenceDetails } from "./confidence.js";
import { confidenceCharts } from "./confidence-charts.js";
import { confusionDetails } from "./confusion.js";
import type { Entry } from "./entries.js";
import { keyFigures } from "./key-figures.js";
import { metricsDetails } from "./metrics.js";
import { ratersDetails } from "./raters.js";
import { curvesOf, verdictBadge, verdictMeaning } from "./verdict.js";
import { zonesCharts } from "./zones-chart.js";

/** A group's part of the page. Unless `inFull`, it stops at two charts and the band. */
export function groupSection({ group, id, name }: Entry, { inFull }: { inFull: boolean }): Block {
  const charts = [
    ...mainReliability(group),
    ...zonesCharts(group),
    ...(inFull ? confidenceCharts(group) : []),
  ];
  return {
    type: "section",
    only: "page",
    id,
    title: name,
    subtitle: aboutGroup(group),
    blocks: [
      { type: "paragraph", text: [verdictBadge(group), ` ${verdictMeaning(group)}`] },
      ...cautions(group),
      { type: "figures", figures: keyFigures(group) },
      ...(charts.length === 0 ? [] : [{ type: "charts", charts } as const]),
      ...bandEvidence(group.band),
      ...(inFull ? folds(group) : []),
    ],
  };
}

/** With one group, the terminal and Markdown have room for its figures. */
export function groupSummary({ group, name }: Entry): Block[] {
  const opening = group.check === DEFAULT_CHECK ? "" : `Check “${name}”. `;
  const blocks: Block[] = [
    { type: "paragraph", muted: true, text: opening + aboutGroup(group) },
    { type: "paragraph", text: verdictMeaning(group) },
    ...cautions(group),
    { type: "figures", figures: keyFigures(group) },
    ...bandEvidence(group.band),
  ];
  return blocks.map((block) => ({ ...block, only: "summary" }));
}

function folds(group: GroupReport): Block[] {
  return [
    ...bandDisagreements(group.band),
    ...confidenceDetails(group),
    ...calibrationDetails(group),
    ...confusionDetails(group),
    ...ratersDetails(group),
    ...metricsDetails(group),
  ];
}

function mainReliability(group: GroupReport): Chart[] {
  return curvesOf(group)
    .slice(0, 1)
    .map(({ curve }) => reliabilityChart(curveTitle(curve), [{ name: graderName(group), curve }]));
}

const KINDS: Record<Kind, string> = {
  binary: "a probability of yes",
  ordinal: "probabilities over ordered levels",
  categorical: "probabilities over options",
  "top-label": "an answer with its probability",
  verdict: "a verdict",
  rating: "a rating",
};

function aboutGroup(group: GroupReport): string {
  const { kind, passing, items, answers, labelSources, labelled } = group;
  const good = passing?.map((name) => `“${shorten(name, 40)}”`) ?? [];
  return [
    `Grader “${graderName(group)}” gives ${KINDS[kind]}.`,
    ...(good.length === 0 ? [] : [`Good items are those labelled ${listOf(good, 4, "or")}.`]),
    ...(answers > items
      ? [`Its ${count(answers)} answers count as ${plural(items, "item")}.`]
      : []),
    ...(labelled === 0 || labelSources.every((source) => source === "human")
      ? []
      : [`Label source: ${listOf(labelSources.map((source) => shorten(source)))}.`]),
  ].join(" ");
}

function cautions({ sampling, band, failures, answers }: GroupReport): Block[] {
  const notes: Block[] = [];
  const saidByBand = sidesOf(band).some(({ reason }) => reason === sampling.note);
  if (sampling.note !== null && sampling.method !== "unlabelled" && !saidByBand) {
    const tone = sampling.method === "biased" ? "warning" : "neutral";
    notes.push({ type: "note", tone, text: withCode(sampling.note) });
  }
  if (failures > 0) {
    const text = `Grader failures: ${count(failures)} of ${plural(answers, "answer")}. Such an item goes to review, and counts as neither right nor wrong.`;
    notes.push({ type: "note", tone: "neutral", text });
  }
  return notes;
}
