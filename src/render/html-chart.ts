import type { Chart, LegendEntry } from "./charts/chart.js";
import type { DrawChart } from "./charts/svg.js";
import { escapeHtml } from "./html-text.js";

export async function chartsHtml(charts: Chart[], draw: DrawChart): Promise<string> {
  let figures = "";
  for (const chart of charts) figures += figureHtml(chart, await draw(chart));
  return `<div class="charts">${figures}</div>`;
}

function figureHtml({ title, howToRead, alt, legend, scriptData }: Chart, svg: string): string {
  const data =
    scriptData === undefined ? "" : ` data-script="${escapeHtml(JSON.stringify(scriptData))}"`;
  return [
    `<figure${data}><figcaption>${escapeHtml(title)}</figcaption>`,
    legend.length === 0 ? "" : `<ul class="legend">${legend.map(legendHtml).join("")}</ul>`,
    `<div class="plot">${svg.replace("<svg", () => `<svg role="img" aria-label="${escapeHtml(alt)}"`)}</div>`,
    `<p class="muted"><b>How to read this.</b> ${escapeHtml(howToRead)}</p></figure>`,
  ].join("");
}

/** Legends are HTML, not part of the drawing, so that they wrap on a phone. */
function legendHtml({ label, colour, mark }: LegendEntry): string {
  return `<li><i class="${mark} ${colour}"></i>${escapeHtml(label)}</li>`;
}
