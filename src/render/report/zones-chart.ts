import type { TopLevelSpec } from "vega-lite";
import type { GroupReport, ScoreCell } from "../../analysis/report/types.js";
import { bandInWords, sharesInWords, sidesOf } from "../band/words.js";
import {
  type Chart,
  type Colour,
  cssColour,
  FRAME,
  type LegendEntry,
  literal,
  quantity,
} from "../charts/chart.js";
import type { TrialData } from "./trial.js";

const BARS = 20;

/** The scores drawn. A bar starts at its lowest score, so the top score needs one bar more. */
interface Axis {
  lowest: number;
  highest: number;
  step: number;
  end: number;
}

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
  const { band, scores, labelled } = group;
  if (scores.length === 0 || (group.kind === "verdict" && group.confidence === null)) return [];
  const axis = axisOf(group);
  const lines = sidesOf(band).flatMap(({ line, status }) =>
    line === null
      ? []
      : [{ from: within(axis, line), dash: status === "certified" ? [1, 0] : [4, 3] }],
  );
  const zones = zonesOf(group, axis);
  const [good, bad] =
    group.passing === null && band.pass === null ? ["Right", "Wrong"] : ["Good", "Bad"];
  return [
    {
      title: "Where do the lines fall?",
      howToRead:
        labelled === 0
          ? "Bars show where the scores fall. Lines can be drawn once there are labels."
          : `${good} items point up and ${bad.toLowerCase()} ones down, on a scale that keeps small counts visible. A bar in a zone of the other colour is a disagreement. Unshaded scores go to review.`,
      alt: `Scores by label. ${bandInWords(band)}: ${sharesInWords(band)}.`,
      legend: legendOf(group, good!, bad!),
      spec: SPEC,
      data: {
        zones,
        bars: barsOf(group, axis),
        lines,
        names: zones.flatMap((zone) => zoneName(zone, axis)),
      },
      ...(band.reason === null && { scriptData: trialData(group, axis) }),
    },
  ];
}

function legendOf(
  { band, labelled, items }: GroupReport,
  good: string,
  bad: string,
): LegendEntry[] {
  const has = (wanted: string) =>
    sidesOf(band).some(({ status, line }) => status === wanted && line !== null);
  const entries: [boolean, LegendEntry][] = [
    [labelled > 0, { label: good, colour: "pass", mark: "square" }],
    [labelled > 0, { label: bad, colour: "fail", mark: "square" }],
    [labelled < items, { label: "Unlabelled", colour: "review", mark: "square" }],
    [has("certified"), { label: "Certified", colour: "ink", mark: "line" }],
    [has("provisional"), { label: "Provisional", colour: "ink", mark: "dashed" }],
  ];
  return entries.filter(([shown]) => shown).map(([, entry]) => entry);
}

function axisOf({ kind, scores }: GroupReport): Axis {
  const [lowest, highest] = kind === "rating" ? [scores[0]!.from, scores.at(-1)!.to] : [0, 1];
  const step = (highest - lowest || 1) / BARS;
  return { lowest, highest, step, end: lowest + step * (BARS + 1) };
}

function within({ lowest, end }: Axis, score: number): number {
  return Math.min(end, Math.max(lowest, score));
}

interface Zone {
  name: string;
  from: number;
  to: number;
  colour: string;
}

function zonesOf({ band }: GroupReport, axis: Axis): Zone[] {
  const failBelow = within(axis, band.failBelow ?? axis.lowest);
  const passAt = within(axis, band.passAt ?? band.acceptAt ?? axis.end);
  return [
    { name: "Fail", from: axis.lowest, to: failBelow, colour: cssColour("fail") },
    { name: band.reason === null ? "Review" : "", from: failBelow, to: passAt, colour: "none" },
    {
      name: band.accept === null ? "Pass" : "Accept",
      from: passAt,
      to: axis.end,
      colour: cssColour("pass"),
    },
  ].filter(({ from, to }) => to > from);
}

/** The outer zones are named at the edges; review is named only where it has room. */
function zoneName({ name, from, to, colour }: Zone, { lowest, end }: Axis): object[] {
  if (name === "Fail") return [{ name, from, align: "left", dx: 3 }];
  if (colour !== "none") return [{ name, from: to, align: "right", dx: -3 }];
  const roomy = to - from > (end - lowest) * 0.2;
  return roomy ? [{ name, from: (from + to) / 2, align: "center", dx: 0 }] : [];
}

function barsOf({ scores, kind }: GroupReport, { lowest, step }: Axis): object[] {
  const totals = new Map<number, Pick<ScoreCell, "good" | "bad" | "unlabelled">>();
  const ownBars = kind === "rating" && scores.length <= BARS;
  for (const cell of scores) {
    const start = ownBars
      ? cell.from
      : lowest + step * Math.floor((cell.from - lowest) / step + 1e-9);
    const { good, bad, unlabelled } = totals.get(start) ?? { good: 0, bad: 0, unlabelled: 0 };
    totals.set(start, {
      good: good + cell.good,
      bad: bad + cell.bad,
      unlabelled: unlabelled + cell.unlabelled,
    });
  }
  return [...totals].flatMap(([start, { good, bad, unlabelled }]) => {
    const heights: [Colour, number][] = [
      ["review", unlabelled && good + unlabelled],
      ["pass", good],
      ["fail", -bad],
    ];
    return heights
      .filter(([, items]) => items !== 0)
      .map(([colour, items]) => ({
        from: start + step * 0.06,
        to: start + step * 0.94,
        items,
        colour: cssColour(colour),
      }));
  });
}

function trialData({ band, scores, items }: GroupReport, { lowest, end }: Axis): TrialData {
  const weighted = scores.some(
    (cell) => cell.goodWeight !== cell.good || cell.badWeight !== cell.bad,
  );
  return {
    domain: [lowest, end],
    items,
    lines: sidesOf(band).map(({ name, line }) => ({ name, line })),
    cells: scores.map(({ from, good, bad, unlabelled, goodWeight, badWeight }) =>
      weighted
        ? [
            from,
            good,
            bad,
            unlabelled,
            Number(goodWeight.toPrecision(6)),
            Number(badWeight.toPrecision(6)),
          ]
        : [from, good, bad, unlabelled],
    ),
  };
}
