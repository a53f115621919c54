import type { TopLevelSpec } from "vega-lite";
import type { Change, GraderDrift, MeasureName } from "../../analysis/drift/types.js";
import { type Chart, cssColour, FRAME, literal, quantity } from "../charts/chart.js";
import { capitalise, shorten, withRange } from "../format.js";
import { printable } from "../printable.js";
import { formatsOf, inTellingOrder, MEASURE_NAMES } from "./words.js";

const USUAL: MeasureName[] = ["agreement", "passed", "usualAnswer", "score", "failures"];
const MOST_POINTS = 30;
const MOST_LABELS = 3;

/** The figures that changed or, failing that, those that say most. */
export function trendCharts(result: GraderDrift, overTime: boolean, most: number): Chart[] {
  if (result.periods.length < 2) return [];
  const shown = inTellingOrder(result.changes).filter(({ outcome }) => outcome !== "none");
  const hasFigures = (measure: MeasureName) =>
    result.periods.filter(({ figures }) => figures[measure]).length > 1;
  const measures = [...new Set([...shown.map(({ measure }) => measure), ...USUAL])].filter(
    hasFigures,
  );
  return measures.slice(0, most).map((measure) => {
    const changes = shown.filter((change) => change.measure === measure);
    return trendChart(result, measure, overTime ? changes.slice(0, 1) : changes, overTime);
  });
}

function trendChart(
  { periods }: GraderDrift,
  measure: MeasureName,
  changes: Change[],
  overTime: boolean,
): Chart {
  const { figure } = formatsOf(measure);
  const toneOf = ({ alarm }: Change) => (alarm ? "bad" : "good");
  const crowded = periods.length > MOST_POINTS;
  const rows = periods.flatMap(({ name, figures }, at) => {
    const change = changes.find(({ from, to }) => from <= at && at <= to);
    const colour = cssColour(change ? toneOf(change) : "series-1");
    return figures[measure] ? [{ ...figures[measure], at, name, colour }] : [];
  });
  const marks = changes.map((change) => ({
    from: change.from - 0.5,
    to: change.to + 0.5,
    colour: cssColour(toneOf(change)),
  }));
  const title = capitalise(MEASURE_NAMES[measure].replace(/^the /, ""));
  const ends = [rows[0]!, rows.at(-1)!].map(
    (row) => `${shorten(row.name)}: ${withRange(row, figure)}`,
  );
  return {
    title,
    howToRead: `Each ${overTime ? "window" : "version"} on its own items, with a 95% interval.${overTime ? "" : " A test on the same items is sharper than these bars."}`,
    alt: `${title}. ${ends.join("; ")}.`,
    legend: changes
      .slice(0, 1)
      .map((change) => ({ label: "The change", colour: toneOf(change), mark: "circle" })),
    spec: trendSpec(measure === "brier" || measure === "score" ? ".2f" : ".0%"),
    data: {
      marks,
      line: rows,
      points: crowded ? [] : rows,
      band: crowded ? rows : [],
      labels: labelsOf(periods.map(({ name }) => name)),
      span: [{ at: -0.5 }, { at: periods.length - 0.5 }],
    },
  };
}

/** The first, the middle and the last name, without the words that all of them start with. */
function labelsOf(names: readonly string[]) {
  const lead = `${names[0]!.split(" ")[0]} `;
  const skip = names.every((name) => name.startsWith(lead)) ? lead.length : 0;
  const shown = Math.min(names.length, MOST_LABELS);
  return Array.from({ length: shown }, (_, nth) => {
    const at = Math.round((nth * (names.length - 1)) / (shown - 1));
    const inset = names.length > MOST_LABELS ? names.length / 8 - 0.5 : 0;
    return {
      at: Math.min(Math.max(at, inset), names.length - 1 - inset),
      name: shorten(printable(names[at]!.slice(skip)), shown === 2 ? 20 : 13),
    };
  });
}

const HEIGHT = 170;

function trendSpec(format: string): TopLevelSpec {
  const x = { ...quantity("at"), axis: null, scale: { nice: false, zero: false } } as const;
  const y = {
    ...quantity("value"),
    scale: { zero: false, padding: 8 },
    axis: { title: "", format, tickCount: 4 },
  } as const;
  const range = { x, y: { ...y, field: "low" }, y2: { field: "high" } };
  const color = literal("colour");
  const blue = cssColour("series-1");
  return {
    ...FRAME,
    height: HEIGHT,
    padding: { ...FRAME.padding, bottom: 24 },
    layer: [
      {
        data: { name: "line" },
        mark: { type: "line", color: blue, strokeWidth: 1.5 },
        encoding: { x, y },
      },
      { data: { name: "span" }, mark: { type: "rule", opacity: 0 }, encoding: { x } },
      {
        data: { name: "marks" },
        mark: { type: "rect", opacity: 0.1 },
        encoding: { x: { ...x, field: "from" }, x2: { field: "to" }, color },
      },
      {
        data: { name: "band" },
        mark: { type: "area", color: blue, opacity: 0.18 },
        encoding: range,
      },
      {
        data: { name: "points" },
        mark: { type: "rule", strokeWidth: 1.5 },
        encoding: { ...range, color },
      },
      {
        data: { name: "points" },
        mark: { type: "circle", opacity: 1, size: 45 },
        encoding: { x, y, color },
      },
      {
        data: { name: "labels" },
        mark: { type: "text", y: HEIGHT + 14, color: cssColour("muted") },
        encoding: { x, text: { field: "name" } },
      },
    ],
  };
}
