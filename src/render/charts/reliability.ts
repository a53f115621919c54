import type { TopLevelSpec } from "vega-lite";
import type { Reliability } from "../../analysis/report/types.js";
import { percent, shorten } from "../format.js";
import {
  type Chart,
  cssColour,
  FRAME,
  type LegendEntry,
  literal,
  QUARTERS,
  quantity,
  seriesStyle,
} from "./chart.js";

export interface NamedCurve {
  name: string;
  curve: Pick<Reliability, "of" | "bins"> & Partial<Pick<Reliability, "isotonic">>;
}

/** The histogram stands below zero on the curve's own axis, which saves a second view. */
const HISTOGRAM = { base: -0.22, height: 0.17 };

const EVENTS: Record<Reliability["of"], { stated: string; happened: string }> = {
  yes: { stated: "probability of yes", happened: "the label was yes" },
  pass: { stated: "probability of passing", happened: "the label passed" },
  "top-answer": { stated: "probability for its answer", happened: "the answer was right" },
};

const x = {
  ...quantity("stated"),
  scale: { domain: [0, 1] },
  axis: { title: "Probability the grader stated", values: QUARTERS, format: "%", grid: false },
};
const y = {
  ...quantity("observed"),
  scale: { domain: [HISTOGRAM.base, 1], nice: false },
  axis: { title: "How often it was so", values: QUARTERS, format: "%" },
};
const span = { y: quantity("low"), y2: { field: "high" } };

const SPEC: TopLevelSpec = {
  ...FRAME,
  encoding: { x, y },
  layer: [
    {
      data: { name: "histogram" },
      mark: { type: "rect", color: cssColour("faint") },
      encoding: { ...span, x2: { field: "to" } },
    },
    {
      data: { name: "band" },
      mark: { type: "area", color: cssColour("faint"), opacity: 0.3 },
      encoding: span,
    },
    {
      data: { name: "diagonal" },
      mark: { type: "line", color: cssColour("muted"), strokeWidth: 1, strokeDash: [4, 3] },
    },
    {
      data: { name: "lines" },
      mark: { type: "line", strokeWidth: 1.5 },
      encoding: { color: literal("colour"), detail: { field: "series" } },
    },
    {
      data: { name: "bins" },
      mark: { type: "rule", opacity: 0.45 },
      encoding: { ...span, color: literal("colour") },
    },
    {
      data: { name: "bins" },
      mark: { type: "point", filled: true, opacity: 1, size: 44 },
      encoding: { color: literal("colour"), shape: literal("shape") },
    },
  ],
};

/**
 * Stated probability against observed frequency. One curve comes with its histogram, isotonic fit
 * and band; several are drawn as joined points, over the histogram of the first.
 */
export function reliabilityChart(title: string, curves: readonly NamedCurve[]): Chart {
  const { of, bins, isotonic = [] } = curves[0]!.curve;
  const { stated, happened } = EVENTS[of];
  const points = curves.flatMap(binPoints);
  const fitted = curves.length === 1 && isotonic.length > 0;
  const fit = isotonic.map((point) => ({ ...point, series: 0, colour: cssColour("ink") }));
  return {
    title,
    howToRead:
      `Points compare the stated ${stated} with how often ${happened}, with 95% intervals. ` +
      `A calibrated grader stays near the diagonal${fitted ? ", its fit mostly in the band" : ""}. ` +
      "Bars show where the scores fall.",
    alt: curves.map((curve) => describe(curve, happened)).join(" "),
    legend: fitted ? FIT_LEGEND : curves.map(curveLegend),
    spec: SPEC,
    data: {
      histogram: histogram(bins),
      band: fitted ? isotonic : [],
      diagonal: [0, 1].map((end) => ({ stated: end, observed: end })),
      lines: fitted ? fit : points,
      bins: points,
    },
  };
}

const FIT_LEGEND: LegendEntry[] = [
  { label: "Observed", colour: "series-1", mark: "circle" },
  { label: "Isotonic fit", colour: "ink", mark: "line" },
  { label: "If calibrated", colour: "faint", mark: "area" },
];

function curveLegend({ name }: NamedCurve, index: number): LegendEntry {
  const { colour, shape } = seriesStyle(index);
  return { label: shorten(name), colour, mark: shape };
}

function binPoints({ curve }: NamedCurve, series: number): object[] {
  const { colour, shape } = seriesStyle(series);
  return curve.bins.map(({ stated, observed: { value, low, high } }) => {
    return { stated, observed: value, low, high, series, shape, colour: cssColour(colour) };
  });
}

function histogram(bins: Reliability["bins"]): object[] {
  // Height is items per unit of width, so that equal-mass bins do not all look alike.
  const width = ({ from, to }: { from: number; to: number }) => Math.max(to - from, 0.01);
  const tallest = Math.max(...bins.map((bin) => bin.items / width(bin)));
  return bins.map((bin) => ({
    stated: bin.from + width(bin) * 0.04,
    to: bin.from + width(bin) * 0.96,
    low: HISTOGRAM.base,
    high: HISTOGRAM.base + (HISTOGRAM.height * bin.items) / width(bin) / tallest,
  }));
}

function describe({ name, curve }: NamedCurve, happened: string): string {
  const fullest = curve.bins
    .toSorted((a, b) => b.items - a.items)
    .slice(0, 3)
    .map(({ stated, observed }) => `at ${percent(stated)} stated, ${percent(observed.value)}`);
  return `${shorten(name)}, how often ${happened} in the fullest bins: ${fullest.join("; ")}.`;
}
