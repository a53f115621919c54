import type { Comparison } from "../analysis/compare/types.js";
import type { Drift } from "../analysis/drift/types.js";
import type { Recalibration } from "../analysis/recalibrate/types.js";
import type { Report } from "../analysis/report/types.js";
import type { RulesResult } from "../analysis/rules/types.js";
import { InputError, quote } from "../model/errors.js";
import type { GateResult } from "../model/gate-result.js";
import type { Chart } from "./charts/chart.js";
import { standalone } from "./charts/standalone.js";
import { chartDrawer } from "./charts/svg.js";
import { compareView } from "./compare/view.js";
import type { Block, Document } from "./document.js";
import { driftView } from "./drift/view.js";
import { gateView } from "./gate/view.js";
import { toMarkdown } from "./markdown.js";
import { recalibrationView } from "./recalibrate/view.js";
import { reportView } from "./report/view.js";
import { rulesView } from "./rules/view.js";
import { toTerminal } from "./terminal.js";
import type { View } from "./view.js";

/** The results that can be shown, by the function that gives each. */
export interface Renderable {
  report: Report;
  compare: Comparison;
  drift: Drift;
  gate: GateResult;
  recalibrate: Recalibration;
  rules: RulesResult;
}

const views: { [Name in keyof Renderable]: View<Renderable[Name]> } = {
  report: reportView,
  compare: compareView,
  drift: driftView,
  gate: gateView,
  recalibrate: recalibrationView,
  rules: rulesView,
};

const writers = {
  html: async (document: Document) => (await import("./html.js")).toHtml(document),
  markdown: toMarkdown,
  text: (document: Document) => toTerminal(document, { colour: false }),
};

function pick<Table extends object, Name extends keyof Table>(
  table: Table,
  name: Name,
): Table[Name] {
  if (Object.hasOwn(table, name)) return table[name];
  throw new InputError(
    `${quote(name)} cannot be rendered.`,
    `Use ${Object.keys(table).join(", ")}.`,
  );
}

/**
 * A result as its command shows it.
 *
 * @example await render("report", await report(rows), "html")
 */
export async function render<Name extends keyof Renderable>(
  name: Name,
  result: Renderable[Name],
  form: "html" | "markdown" | "text",
): Promise<string> {
  return pick(writers, form)(pick(views, name).document(result));
}

/**
 * A result as the table that `--out FILE.csv` writes.
 *
 * @example const { columns, rows } = tabulate("report", result); new DataFrame(rows, { columns });
 */
export function tabulate<Name extends keyof Renderable>(
  name: Name,
  result: Renderable[Name],
): { columns: string[]; rows: unknown[][] } {
  const { columns, rows } = pick(views, name).table(result);
  return { columns, rows: [...rows] };
}

/** One chart of a result's page. */
export interface ChartImage {
  /** The heading that it stands under, which is usually a check's name. */
  section: string | null;
  title: string;
  howToRead: string;
  /** A whole image, with its title and legend, on white. */
  svg: string;
}

/**
 * The charts of a result's page, in order, for a notebook or a slide.
 *
 * @example const [reliability] = await charts("report", result); writeFileSync("a.svg", reliability.svg);
 */
export async function charts<Name extends keyof Renderable>(
  name: Name,
  result: Renderable[Name],
): Promise<ChartImage[]> {
  const draw = chartDrawer();
  const images: ChartImage[] = [];
  for (const [section, chart] of chartsIn(pick(views, name).document(result).blocks, null)) {
    const { title, howToRead } = chart;
    images.push({ section, title, howToRead, svg: standalone(chart, await draw(chart)) });
  }
  return images;
}

function* chartsIn(blocks: Block[], section: string | null): Iterable<[string | null, Chart]> {
  for (const block of blocks) {
    if (block.type === "charts") for (const chart of block.charts) yield [section, chart];
    if (block.type === "details") yield* chartsIn(block.blocks, section);
    if (block.type === "section") yield* chartsIn(block.blocks, section ?? block.title);
  }
}
