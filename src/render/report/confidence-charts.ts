import type { TopLevelSpec } from "vega-lite";
import type { Confidence, GroupReport } from "../../analysis/report/types.js";
import { type Chart, cssColour, FRAME, QUARTERS, quantity } from "../charts/chart.js";
import { binPoint, histogram, rateSpec } from "../charts/rate.js";
import { percent } from "../format.js";

const STOCK_CUT_OFFS = [0.5, 0.9];

const CONFIDENCE_AXIS = {
  title: "Confidence",
  values: [0, 0.25, 0.5, 0.75, 0.9, 1],
  format: ".2~f",
};
const ACCURACY_SPEC = rateSpec(CONFIDENCE_AXIS, "How often it was right");

/** Confidence against accuracy; without labels, only where the confidence falls. */
export function confidenceCharts({ confidence }: GroupReport): Chart[] {
  if (confidence === null || confidence.bins.length === 0) return [];
  const { bins, stockZones } = confidence;
  const points = bins.flatMap(({ confidence: at, accuracy }) =>
    accuracy.value === null ? [] : [binPoint(at, accuracy, 0)],
  );
  const zones = stockZones.map(({ zone, share, accuracy }) => {
    const right = accuracy.value === null ? "" : `, ${percent(accuracy.value)} right`;
    return `${zone} confidence, ${percent(share)} of answers${right}`;
  });
  const alt = `By stock cut-off: ${zones.join("; ")}.`;
  if (points.length === 0) return [{ ...SPREAD_CHART, alt, data: { bins } }];
  return [
    {
      title: "Is it right when it is sure?",
      howToRead:
        "Confidence is not a probability, so there is no diagonal to follow: the points should only rise to the right. Bars show where the answers fall.",
      alt,
      legend: [
        { label: "Observed", colour: "series-1", mark: "circle" },
        { label: "Stock cut-offs", colour: "muted", mark: "dashed" },
      ],
      spec: ACCURACY_SPEC,
      data: {
        histogram: histogram(bins.map((bin) => ({ ...bin, items: bin.share }))),
        guides: STOCK_CUT_OFFS.map((at) => ({ stated: at, to: at, low: 0, high: 1 })),
        bins: points,
      },
    },
  ];
}

const SPREAD_CHART: Omit<Chart, "alt" | "data"> = {
  title: "How sure is it?",
  howToRead:
    "Bars show how confident the answers are. It takes labels that stand for all items to tell whether the sure ones are right.",
  legend: [],
  spec: {
    ...FRAME,
    data: { name: "bins" },
    mark: { type: "bar", color: cssColour("faint") },
    encoding: {
      x: { ...quantity("from"), bin: "binned", scale: { domain: [0, 1] }, axis: CONFIDENCE_AXIS },
      x2: { field: "to" },
      y: { ...quantity("share"), axis: { title: "Share of answers", format: "~%", tickCount: 4 } },
    },
  },
};

const RISK_SPEC: TopLevelSpec = {
  ...FRAME,
  height: 170,
  data: { name: "curve" },
  mark: { type: "line", color: cssColour("series-1"), strokeWidth: 2 },
  encoding: {
    x: {
      ...quantity("coverage"),
      scale: { domain: [0, 1] },
      axis: { title: "Answers kept, surest first", values: QUARTERS, format: "%", grid: false },
    },
    y: {
      ...quantity("risk"),
      axis: { title: "Wrong among those kept", format: "~%", tickCount: 4 },
    },
  },
};

export function riskCoverageCharts({ riskCoverage }: Confidence): Chart[] {
  if (riskCoverage.length < 2) return [];
  const marks = [
    riskCoverage.find(({ coverage }) => coverage >= 0.5) ?? riskCoverage[0]!,
    riskCoverage.at(-1)!,
  ];
  return [
    {
      title: "What does dropping unsure answers buy?",
      howToRead:
        "The right end keeps every answer. Going left drops the least sure ones, so the line falls if confidence finds the errors.",
      alt: marks
        .map(
          ({ coverage, risk }) =>
            `Keeping ${percent(coverage)} of answers, ${percent(risk)} are wrong.`,
        )
        .join(" "),
      legend: [],
      spec: RISK_SPEC,
      data: { curve: riskCoverage },
    },
  ];
}
