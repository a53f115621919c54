import type { TopLevelSpec } from "vega-lite";
import type { Interval } from "../../stats/estimate.js";
import type { Tone } from "../document.js";
import { type Format, shorten, withRange } from "../format.js";
import { printable } from "../printable.js";
import { type Chart, cssColour, literal, quantity } from "./chart.js";

interface IntervalChartInput extends Pick<Chart, "title" | "howToRead"> {
  rows: { label: string; estimate: Interval; tone?: Tone }[];
  axisTitle: string;
  /** A d3 format for the ticks, such as `%` or `+.2f`. */
  axisFormat: string;
  /** Writes each row's figures beside its label. */
  format: Format;
  /** Upright lines, such as no difference (solid) and a margin (dashed). */
  references?: { value: number; label: string; dashed?: boolean }[];
}

const WIDTH = 306;
const LETTERS_ACROSS = 48;

/** Estimates with their intervals, one a row. Labels sit above the rows, to leave a phone its width. */
export function intervalChart(input: IntervalChartInput): Chart {
  const { title, howToRead, rows, format, references = [] } = input;
  const described = rows.map(({ label, estimate, tone = "neutral" }, row) => {
    const figures = withRange(estimate, format);
    const name = shorten(printable(label), Math.max(12, LETTERS_ACROSS - figures.length));
    return {
      ...estimate,
      row,
      name,
      figures,
      colour: cssColour(tone === "neutral" ? "ink" : tone),
    };
  });
  return {
    title,
    howToRead,
    alt: `${input.axisTitle}. ${described.map(({ name, figures }) => `${name}: ${figures}`).join("; ")}.`,
    legend: references.map(({ label, dashed }) => {
      return { label, colour: "faint", mark: dashed ? "dashed" : "line" };
    }),
    spec: intervalSpec(input),
    data: {
      rows: described,
      // A stroke for each row, as one long line would run through the rows' figures.
      references: references.flatMap(({ value, dashed }) =>
        rows.map((_, row) => ({ row, value, dash: dashed ? [4, 3] : [1, 0] })),
      ),
    },
  };
}

function intervalSpec({ axisTitle, axisFormat }: IntervalChartInput): TopLevelSpec {
  const x = {
    ...quantity("value"),
    scale: { zero: false, padding: 8 },
    axis: {
      title: axisTitle,
      format: axisFormat,
      tickCount: 5,
      grid: false,
      domain: true,
      domainColor: cssColour("faint"),
    },
  };
  const y = { field: "row", type: "ordinal", axis: null } as const;
  const color = literal("colour");
  const data = { name: "rows" };
  return {
    width: WIDTH,
    height: { step: 38 },
    padding: { left: 12, right: 12, top: 8, bottom: 38 },
    autosize: "none",
    layer: [
      {
        data: { name: "references" },
        mark: { type: "rule", color: cssColour("faint"), yOffset: -2, y2Offset: 20 },
        encoding: { x, y, y2: { field: "row" }, strokeDash: literal("dash") },
      },
      {
        data,
        mark: { type: "rule", strokeWidth: 2, yOffset: 6 },
        encoding: { x: quantity("low"), x2: { field: "high" }, y, color },
      },
      {
        data,
        mark: { type: "circle", opacity: 1, size: 60, yOffset: 6 },
        encoding: { x, y, color },
      },
      {
        data,
        mark: { type: "text", align: "left", x: -12, dy: -8 },
        encoding: { y, text: { field: "name" } },
      },
      {
        data,
        mark: { type: "text", align: "right", x: WIDTH + 12, dy: -8, color: cssColour("muted") },
        encoding: { y, text: { field: "figures" } },
      },
    ],
  };
}
