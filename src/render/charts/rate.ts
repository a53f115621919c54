import type { TopLevelSpec } from "vega-lite";
import type { Interval } from "../../stats/estimate.js";
import { cssColour, FRAME, literal, QUARTERS, quantity, seriesStyle } from "./chart.js";

/** The histogram stands below zero on the rate's own axis, which saves a second view. */
const HISTOGRAM = { base: -0.22, height: 0.17 };

const span = { y: quantity("low"), y2: { field: "high" } };

/**
 * How often something happened, along an axis from 0 to 1, over a histogram. Its sources are
 * `histogram`, `guides` and `bins`; `fitted` adds `band` and `lines`.
 */
export function rateSpec(
  xAxis: { title: string; values: number[]; format: string },
  yTitle: string,
  { fitted = false } = {},
): TopLevelSpec {
  const band = {
    data: { name: "band" },
    mark: { type: "area", color: cssColour("faint"), opacity: 0.3 },
    encoding: span,
  } as const;
  const lines = {
    data: { name: "lines" },
    mark: { type: "line", strokeWidth: 1.5 },
    encoding: { color: literal("colour"), detail: { field: "series" } },
  } as const;
  return {
    ...FRAME,
    encoding: {
      x: { ...quantity("stated"), scale: { domain: [0, 1] }, axis: { ...xAxis, grid: false } },
      y: {
        ...quantity("observed"),
        scale: { domain: [HISTOGRAM.base, 1], nice: false },
        axis: { title: yTitle, values: QUARTERS, format: "%" },
      },
    },
    layer: [
      {
        data: { name: "histogram" },
        mark: { type: "rect", color: cssColour("faint") },
        encoding: { ...span, x2: { field: "to" } },
      },
      {
        data: { name: "guides" },
        mark: { type: "rule", color: cssColour("muted"), strokeDash: [4, 3] },
        encoding: { ...span, x2: { field: "to" } },
      },
      ...(fitted ? [band, lines] : []),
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
}

/** A row of `bins`. */
export function binPoint(stated: number, { value, low, high }: Interval, series: number): object {
  const { colour, shape } = seriesStyle(series);
  return { stated, observed: value, low, high, series, shape, colour: cssColour(colour) };
}

/** The rows of `histogram`. */
export function histogram(bins: readonly { from: number; to: number; items: number }[]): object[] {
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
