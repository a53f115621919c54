import type { View } from "vega";
import type { Config, TopLevelSpec } from "vega-lite";
import { type Chart, cssColour } from "./chart.js";

export type DrawChart = (chart: Chart) => Promise<string>;

const FONT_SIZE = 11.5;
/** The mean width of a letter, in ems. There is no canvas to measure with. */
const LETTER_WIDTH = 0.56;

const CONFIG: Config = {
  aria: false,
  background: "",
  view: { stroke: null },
  mark: { color: cssColour("ink") },
  rule: { color: cssColour("ink") },
  text: { color: cssColour("ink"), fontSize: FONT_SIZE },
  axis: {
    domain: false,
    ticks: false,
    gridColor: cssColour("rule"),
    labelColor: cssColour("muted"),
    labelFontSize: FONT_SIZE,
    labelPadding: 5,
    titleColor: cssColour("muted"),
    titleFontSize: FONT_SIZE,
    titleFontWeight: "normal",
  },
  axisX: { titleY: 24 },
  axisY: { titleX: -38 },
};

/** Draws charts one at a time. Compiling costs far more than drawing, so each spec keeps its view. */
export function chartDrawer(): DrawChart {
  const views = new Map<string, View>();
  return async ({ spec, data }) => {
    const key = JSON.stringify(spec);
    const view = views.get(key) ?? (await compileView(spec));
    views.set(key, view);
    // Copies, because Vega marks the rows that it is given.
    for (const [name, rows] of Object.entries(data))
      view.data(
        name,
        rows.map((row) => ({ ...row })),
      );
    return slim(await view.resize().toSVG());
  };
}

async function compileView(spec: TopLevelSpec): Promise<View> {
  const [vega, { compile }] = await Promise.all([import("vega"), import("vega-lite")]);
  Object.assign((vega as unknown as { textMetrics: object }).textMetrics, { width: textWidth });
  const runtime = vega.parse(compile(spec, { config: CONFIG }).spec);
  return new vega.View(runtime, { renderer: "none" });
}

function textWidth({ fontSize = FONT_SIZE }: { fontSize?: number }, text: unknown): number {
  return String(text).length * fontSize * LETTER_WIDTH;
}

const UNSEEN_PATHS = /<path class="(?:background|foreground)"[^>]*\/>/g;
const UNUSED_ATTRIBUTES =
  / (?:class|role|aria-[a-z]+|pointer-events|font-family|font-size|xmlns(?::xlink)?|version)="[^"]*"/g;
const DEFAULT_VALUES =
  / (?:(?:opacity|stroke-width)="1"|[xy]2="0"|font-weight="normal"|text-anchor="start"|transform="translate\(0,0\)")/g;

/** Drops what only an interactive view needs, and rounds coordinates, to keep large pages small. */
function slim(svg: string): string {
  const groupsKept: boolean[] = [];
  return svg.replace(UNSEEN_PATHS, "").replace(/<[^>]+>/g, (tag) => {
    if (tag === "</g>") return groupsKept.pop() ? tag : "";
    const short = tag
      .replace(UNUSED_ATTRIBUTES, "")
      .replace(DEFAULT_VALUES, "")
      .replace(/\d+\.\d{3,}(?:e-\d+)?/g, (number) => String(Number(Number(number).toFixed(1))));
    if (/^<g(?: .*[^/])?>$/.test(short)) groupsKept.push(short !== "<g>");
    return short === "<g>" || short === "<g/>" ? "" : short;
  });
}
