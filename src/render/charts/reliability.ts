import type { Reliability } from "../../analysis/report/types.js";
import { percent, shorten } from "../format.js";
import { type Chart, cssColour, type LegendEntry, QUARTERS, seriesStyle } from "./chart.js";
import { binPoint, histogram, rateSpec } from "./rate.js";

interface NamedCurve {
  name: string;
  curve: Pick<Reliability, "of" | "bins"> & Partial<Pick<Reliability, "isotonic">>;
}

const EVENTS: Record<Reliability["of"], { stated: string; happened: string }> = {
  yes: { stated: "probability of yes", happened: "the label was yes" },
  pass: { stated: "probability of passing", happened: "the label passed" },
  "top-answer": { stated: "probability for its answer", happened: "the answer was right" },
};

const SPEC = rateSpec(
  { title: "Probability the grader stated", values: QUARTERS, format: "%" },
  "How often it was so",
  { fitted: true },
);

/**
 * Stated probability against observed frequency. One curve comes with its histogram, isotonic fit
 * and band; several are drawn as joined points, over the histogram of the first.
 */
export function reliabilityChart(title: string, curves: readonly NamedCurve[]): Chart {
  const { of, bins, isotonic = [] } = curves[0]!.curve;
  const { stated, happened } = EVENTS[of];
  const points = curves.flatMap(({ curve }, series) =>
    curve.bins.map((bin) => binPoint(bin.stated, bin.observed, series)),
  );
  const fitted = curves.length === 1 && isotonic.length > 0;
  const fit = isotonic.map((point) => ({ ...point, series: 0, colour: cssColour("ink") }));
  return {
    title,
    howToRead:
      `Points compare the stated ${stated} with how often ${happened}, with 95% intervals. ` +
      `A calibrated grader stays near the diagonal${fitted ? ", its fit mostly in the shading" : ""}. ` +
      "Bars show where the scores fall.",
    alt: curves.map((curve) => describe(curve, happened)).join(" "),
    legend: fitted ? FIT_LEGEND : curves.map(curveLegend),
    spec: SPEC,
    data: {
      histogram: histogram(bins),
      band: fitted ? isotonic : [],
      guides: [{ stated: 0, to: 1, low: 0, high: 1 }],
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

function describe({ name, curve }: NamedCurve, happened: string): string {
  const fullest = curve.bins
    .toSorted((a, b) => b.items - a.items)
    .slice(0, 3)
    .map(({ stated, observed }) => `at ${percent(stated)} stated, ${percent(observed.value)}`);
  return `${shorten(name)}, how often ${happened} in the fullest bins: ${fullest.join("; ")}.`;
}
