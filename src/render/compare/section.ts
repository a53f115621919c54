import type { CheckComparison, Evidence } from "../../analysis/compare/types.js";
import { bandEvidence } from "../band/evidence.js";
import { sectionId } from "../cells.js";
import type { Chart } from "../charts/chart.js";
import { reliabilityChart } from "../charts/reliability.js";
import { type Block, withCode } from "../document.js";
import { count, decimal, percent, plural } from "../format.js";
import { checkName } from "../group-names.js";
import { pairedItems } from "../paired-items.js";
import { figureTables } from "./figures.js";
import { marginChart } from "./margin-chart.js";
import { groundsInWords, namesOf, remedyOf, verdictBadge } from "./words.js";

type Names = [string, string];

export function checkSection(result: CheckComparison, index: number): Block {
  const { evidence, items, verdict } = result;
  const names = namesOf(result);
  const lead = { switch: "Switch", keep: `Keep ${names[0]}`, inconclusive: "Inconclusive" }[
    verdict
  ];
  const remedy = verdict === "inconclusive" ? [" ", ...withCode(remedyOf(result))] : [];
  return {
    type: "section",
    only: "page",
    id: sectionId(index),
    title: checkName(result),
    subtitle: [
      verdictBadge(result),
      ` ${names[1]} against ${names[0]}: ${plural(items.paired, "paired item")}, ${count(items.labelled)} labelled`,
    ],
    blocks: [
      {
        type: "paragraph",
        text: [{ strong: `${lead}:` }, ` ${groundsInWords(result, names[1])}.`, ...remedy],
      },
      ...(evidence ? evidenceBlocks(result, evidence, names) : []),
    ],
  };
}

function evidenceBlocks(result: CheckComparison, evidence: Evidence, names: Names): Block[] {
  const { disagreements: lists, sampling, candidate } = evidence;
  const charts = [...marginChart(result, evidence), ...curveChart(evidence, names)];
  const usesWeights = sampling.note !== null && !["biased", "unlabelled"].includes(sampling.method);
  return [
    ...shiftNote(result, evidence, names),
    ...(charts.length > 0 ? [{ type: "charts", charts } as const] : []),
    ...figureTables(evidence, names),
    ...(usesWeights ? [{ type: "paragraph", muted: true, text: sampling.note! } as const] : []),
    ...(lists
      ? [
          ...pairedItems(
            "Relabel first: both graders disagree with the label",
            lists.bothWrong,
            names,
            "Where both are sure, the label is often what is wrong.",
          ),
          ...pairedItems(`Only ${names[0]} is right`, lists.onlyBaselineRight, names),
          ...pairedItems(`Only ${names[1]} is right`, lists.onlyCandidateRight, names),
          {
            type: "details",
            title: "The band to use after a switch",
            blocks: bandEvidence(candidate.band),
          } as const,
        ]
      : []),
  ];
}

function shiftNote(
  { verdict }: CheckComparison,
  { shifted, metrics, candidate }: Evidence,
  [, next]: Names,
): Block[] {
  if (!shifted || verdict === "switch") return [];
  const { baseline: before, candidate: after } = metrics.agreementAtCut;
  const cut =
    candidate.bestCut === null ? "its best cut" : `a cut near ${decimal(candidate.bestCut)}`;
  const text = ` At ${cut}, ${next} agrees with the labels on ${percent(after.value!)} of items, against ${percent(before.value!)} for the old grader at its best.`;
  return [{ type: "note", tone: "neutral", text: [{ strong: "Sharp, but shifted." }, text] }];
}

function curveChart({ baseline, candidate }: Evidence, names: Names): Chart[] {
  const curves = [baseline, candidate].flatMap(({ curve }, at) =>
    curve ? [{ name: names[at]!, curve }] : [],
  );
  if (curves.length === 0) return [];
  return [
    reliabilityChart(
      curves.length > 1 ? "Calibration of both" : `Calibration of ${curves[0]!.name}`,
      curves,
    ),
  ];
}
