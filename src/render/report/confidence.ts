import type { Confidence, GroupReport } from "../../analysis/report/types.js";
import { itemTable } from "../band/items.js";
import type { Block } from "../document.js";
import { decimal, percent, plural, withRange } from "../format.js";
import { riskCoverageCharts } from "./confidence-charts.js";

const SOURCES: Record<Confidence["source"], string> = {
  reported: "as the grader reported it",
  computed: "computed from its probabilities",
  mixed: "as reported or, where it was not, computed from the probabilities",
};

const ZONES = { low: "Below 0.5", middle: "0.5 to 0.9", high: "Above 0.9" };

export function confidenceDetails({ confidence }: GroupReport): Block[] {
  if (confidence === null) return [];
  const { sureAndWrong } = confidence;
  const blocks: Block[] = [
    ...riskCoverageCharts(confidence).map((chart): Block => ({ type: "charts", charts: [chart] })),
    { type: "paragraph", text: introduction(confidence) },
    {
      type: "table",
      title: "What the stock cut-offs would do",
      columns: [
        { label: "Confidence" },
        { label: "Share of answers", numeric: true },
        { label: "Right", numeric: true },
      ],
      rows: confidence.stockZones.map(({ zone, share, accuracy }) => [
        ZONES[zone],
        percent(share),
        withRange(accuracy, percent),
      ]),
    },
  ];
  const title = `Sure and wrong: ${plural(sureAndWrong.total, "item")} with confidence above 0.9`;
  return [
    ...(sureAndWrong.total === 0
      ? []
      : [{ type: "details", title, blocks: itemTable(sureAndWrong) } as const]),
    { type: "details", title: "Confidence, and the stock cut-offs of 0.5 and 0.9", blocks },
  ];
}

function introduction({ source, mean, auroc }: Confidence): string {
  const ranking =
    auroc.value === null
      ? ""
      : ` It ranks right answers above wrong ones with an AUROC of ${withRange(auroc)}, where 0.5 is chance.`;
  return `Confidence says how concentrated an answer is, not how likely it is to be right. Here it is ${SOURCES[source]}, and averages ${decimal(mean)}.${ranking}`;
}
