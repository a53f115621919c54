import type { GroupReport, ScoreCell } from "../../analysis/report/types.js";
import { clamp } from "../../stats/estimate.js";
import { type Colour, cssColour } from "../charts/chart.js";

const BARS = 20;

/** The scores drawn. A bar starts at its lowest score, so the top score needs one bar more. */
export interface Axis {
  lowest: number;
  highest: number;
  step: number;
  end: number;
}

export function axisOf({ kind, scores }: GroupReport): Axis {
  const [lowest, highest] = kind === "rating" ? [scores[0]!.from, scores.at(-1)!.to] : [0, 1];
  const step = (highest - lowest || 1) / BARS;
  return { lowest, highest, step, end: lowest + step * (BARS + 1) };
}

export function within({ lowest, end }: Axis, score: number): number {
  return clamp(score, lowest, end);
}

interface Zone {
  name: string;
  from: number;
  to: number;
  colour: string;
}

export function zonesOf({ band }: GroupReport, axis: Axis): Zone[] {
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
export function zoneName({ name, from, to, colour }: Zone, { lowest, end }: Axis): object[] {
  if (name === "Fail") return [{ name, from, align: "left", dx: 3 }];
  if (colour !== "none") return [{ name, from: to, align: "right", dx: -3 }];
  const [size, middle] = [
    (to - from) / (end - lowest),
    ((from + to) / 2 - lowest) / (end - lowest),
  ];
  const roomy = size > 0.18 && middle > 0.2 && middle < 0.75;
  return roomy ? [{ name, from: (from + to) / 2, align: "center", dx: 0 }] : [];
}

export function barsOf({ scores, kind }: GroupReport, { lowest, step }: Axis): object[] {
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
