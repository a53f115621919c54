import type { TopLevelSpec } from "vega-lite";
import type { GroupReport } from "../../analysis/report/types.js";
import { bandInWords, sharesInWords, sidesOf } from "../band/words.js";
import { type Chart, FRAME, type LegendEntry, literal, quantity } from "../charts/chart.js";
import { trialData } from "./trial-data.js";
import { axisOf, barsOf, within, zoneName, zonesOf } from "./zones-shapes.js";

const x = {
  ...quantity("from"),
  scale: { nice: false, zero: false },
  axis: { title: "Score", tickCount: 5, format: "~r", grid: false },
};
const box = {
  x,
  x2: { field: "to" },
  color: literal("colour"),
};

/** Zero, and the two highest powers of ten within reach, on each side. */
const DECADE = "pow(10, floor(log(max(10, -domain('y')[0], domain('y')[1])) / LN10))";
const TICKS = `[${[-1, -0.1, 0, 0.1, 1].map((factor) => `${factor} * ${DECADE}`).join(", ")}]`;

const SPEC: TopLevelSpec = {
  ...FRAME,
  layer: [
    { data: { name: "zones" }, mark: { type: "rect", opacity: 0.1 }, encoding: box },
    {
      data: { name: "bars" },
      mark: "rect",
      encoding: {
        ...box,
        // On a plain scale, the few errors would vanish beside the many sure answers.
        y: {
          ...quantity("items"),
          scale: { type: "sqrt", nice: false, padding: 20 },
          axis: {
            title: "Items",
            values: { expr: TICKS },
            labelExpr: "format(abs(datum.value), '~s')",
          },
        },
        y2: { datum: 0 },
      },
    },
    {
      data: { name: "lines" },
      mark: { type: "rule", strokeWidth: 1.5 },
      encoding: { x, strokeDash: literal("dash") },
    },
    {
      data: { name: "names" },
      mark: { type: "text", y: 12, align: { expr: "datum.align" }, dx: { expr: "datum.dx" } },
      encoding: { x, text: { field: "name" } },
    },
  ],
};

/** Scores by label, over the band's zones. There is none where scores do not rank items. */
export function zonesCharts(group: GroupReport): Chart[] {
  const { band, scores } = group;
  if (scores.length === 0 || (group.kind === "verdict" && group.confidence === null)) return [];
  const axis = axisOf(group);
  const zones = zonesOf(group, axis);
  const lines = sidesOf(band).flatMap(({ line, status }) => {
    const dash = status === "certified" ? [1, 0] : [4, 3];
    return line === null ? [] : [{ from: within(axis, line), dash }];
  });
  const names = zones.flatMap((zone) => zoneName(zone, axis));
  const drawing = { spec: SPEC, data: { zones, bars: barsOf(group, axis), lines, names } };
  if (band.reason !== null) return [{ ...drawing, ...WITHOUT_BAND }];

  const [good, bad] =
    band.accept === null ? (["Good", "Bad"] as const) : (["Right", "Wrong"] as const);
  return [
    {
      ...drawing,
      title: "Where do the lines fall?",
      howToRead: `${good} items point up and ${bad.toLowerCase()} ones down, on a scale that keeps small counts visible. A bar in a zone of the other colour is a disagreement. Unshaded scores go to review.`,
      alt: `Scores by label. ${bandInWords(band)}: ${sharesInWords(band)}.`,
      legend: legendOf(group, good, bad),
      // On labels that stand only for themselves, any line would look better than it is.
      ...(group.sampling.method !== "biased" && { scriptData: trialData(group, axis) }),
    },
  ];
}

const WITHOUT_BAND = {
  title: "Where do the scores fall?",
  howToRead: "Bars count the items at each score, on a scale that keeps small counts visible.",
  alt: "A histogram of the scores.",
  legend: [],
};

function legendOf({ band, scores }: GroupReport, good: string, bad: string): LegendEntry[] {
  const has = (wanted: string) => sidesOf(band).some(({ status }) => status === wanted);
  const entries: [boolean, LegendEntry][] = [
    [true, { label: good, colour: "pass", mark: "square" }],
    [true, { label: bad, colour: "fail", mark: "square" }],
    [
      scores.some((cell) => cell.unlabelled > 0),
      { label: "Unlabelled", colour: "review", mark: "square" },
    ],
    [has("certified"), { label: "Certified", colour: "ink", mark: "line" }],
    [has("provisional"), { label: "Provisional", colour: "ink", mark: "dashed" }],
  ];
  return entries.filter(([shown]) => shown).map(([, entry]) => entry);
}
