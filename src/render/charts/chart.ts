import type { TopLevelSpec } from "vega-lite";

/** One figure of a page. */
export interface Chart {
  title: string;
  /** A sentence or two for a reader who has never seen such a chart. */
  howToRead: string;
  /** What the chart shows, for a reader who cannot see it. */
  alt: string;
  legend: LegendEntry[];
  /** Holds no data, only named sources, so that equal specs are compiled once per page. */
  spec: TopLevelSpec;
  /** The rows of each named source. */
  data: Record<string, object[]>;
  /** Handed to the page's script, as JSON in the figure's `data-script`. */
  scriptData?: unknown;
}

export interface LegendEntry {
  label: string;
  colour: Colour;
  mark: Shape | "line" | "dashed" | "area";
}

export type Shape = "circle" | "square" | "diamond" | "triangle";

/** The style sheet's variables, which change in dark mode. */
export type Colour =
  | "paper"
  | "rule"
  | "ink"
  | "muted"
  | "faint"
  | "pass"
  | "fail"
  | "review"
  | "good"
  | "warning"
  | "bad"
  | `series-${1 | 2 | 3 | 4}`;

export function cssColour(colour: Colour): string {
  return `var(--${colour})`;
}

const SERIES: { colour: Colour; shape: Shape }[] = [
  { colour: "series-1", shape: "circle" },
  { colour: "series-2", shape: "square" },
  { colour: "series-3", shape: "diamond" },
  { colour: "series-4", shape: "triangle" },
];

/** A shape goes with each colour, so that series differ in grey too. Sixteen pairs are distinct. */
export function seriesStyle(index: number): { colour: Colour; shape: Shape } {
  const turn = Math.floor(index / SERIES.length);
  const { colour } = SERIES[index % SERIES.length]!;
  return { colour, shape: SERIES[(index + turn) % SERIES.length]!.shape };
}

/** 330 units across in all, so that text keeps its size on a phone. Spread it into a spec. */
export const FRAME = {
  width: 270,
  height: 230,
  padding: { left: 48, right: 12, top: 10, bottom: 38 },
  autosize: "none",
} as const;

/** Ticks for an axis of shares or probabilities. */
export const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

/** An encoding that reads a number from a field. */
export function quantity(field: string) {
  return { field, type: "quantitative" } as const;
}

/** An encoding that takes a field's value as it is, such as a `cssColour` or a `Shape`. */
export function literal(field: string) {
  return { field, type: "nominal", scale: null } as const;
}
