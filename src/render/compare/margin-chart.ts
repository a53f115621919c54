import type { TopLevelSpec } from "vega-lite";
import type { Bound, CheckComparison, Evidence } from "../../analysis/compare/types.js";
import { mapInterval } from "../../stats/estimate.js";
import { type Chart, cssColour, FRAME, literal, quantity } from "../charts/chart.js";
import { signed, withRange } from "../format.js";
import { TONES } from "./words.js";

const x = {
  field: "name",
  type: "nominal",
  sort: null,
  axis: { title: null, labelAngle: 0, labelLimit: 130 },
} as const;
const y = {
  ...quantity("value"),
  axis: { title: "Points gained", format: "+~f", tickCount: 5 },
} as const;
const color = literal("colour");
const data = { name: "rows" };

const SPEC: TopLevelSpec = {
  ...FRAME,
  layer: [
    {
      data,
      mark: { type: "bar", color: cssColour("good"), opacity: 0.12 },
      encoding: { x, y: { ...y, field: "margin" }, y2: { field: "top" } },
    },
    { data: { name: "zero" }, mark: { type: "rule", color: cssColour("muted") }, encoding: { y } },
    {
      data,
      mark: { type: "rule", strokeWidth: 2.5 },
      encoding: { x, y: { ...y, field: "low" }, y2: { field: "high" }, color },
    },
    { data, mark: { type: "circle", opacity: 1, size: 70 }, encoding: { x, y, color } },
    {
      data,
      mark: { type: "text", align: "left", dx: 9 },
      encoding: { x, y, text: { field: "figure" } },
    },
  ],
};

/** The tests behind the verdict, both drawn so that up is better. */
export function marginChart({ margins }: CheckComparison, { bounds }: Evidence): Chart[] {
  const row = (name: string, bound: Bound | null, margin: number, sign: number) => {
    if (bound === null) return [];
    const gain = mapInterval(bound, (share) => 100 * sign * share);
    const colour = cssColour(TONES[bound.verdict]);
    return [{ ...gain, name, margin: -100 * margin, figure: signed(gain.value, 1), colour }];
  };
  const rows = [
    ...row("Agreement", bounds.agreement, margins.agreement, 1),
    ...row("Bad items caught", bounds.missed, margins.missed, -1),
  ];
  if (rows.length === 0) return [];
  const top = Math.max(...rows.map(({ high }) => high), 0) + 5;
  return [
    {
      title: "What a switch would gain or lose",
      howToRead:
        "A switch needs each bar to lie wholly in its shaded area, which reaches down to the margin. Each end of a bar is a 95% bound.",
      alt: rows
        .map((each) => `${each.name}: ${withRange(each, (gain) => signed(gain, 1))} points.`)
        .join(" "),
      legend: [{ label: "Within the margin", colour: "good", mark: "area" }],
      spec: SPEC,
      data: { rows: rows.map((each) => ({ ...each, top })), zero: [{ value: 0 }] },
    },
  ];
}
