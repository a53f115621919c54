import { createHash } from "node:crypto";
import { chartDrawer, type DrawChart } from "./charts/svg.js";
import { clientScript } from "./client-script.js";
import { type Block, type Document, type KeyFigure, type Section, shownIn } from "./document.js";
import { chartsHtml } from "./html-chart.js";
import { tableHtml } from "./html-table.js";
import { escapeHtml, inlineHtml } from "./html-text.js";
import { printableLines } from "./printable.js";
import { STYLES } from "./styles.js";

/** The whole document as one file that needs no network and reads without script. */
export async function toHtml(document: Document): Promise<string> {
  const { title, answer, nextStep, blocks } = document;
  const script = document.script === undefined ? null : await clientScript(document.script);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>${STYLES}</style>
</head>
<body>
<main>
<header>
<h1>${escapeHtml(title)}</h1>
<p class="answer">${escapeHtml(answer)}</p>
${nextStep === null ? "" : `<p class="next"><b>Next:</b> ${inlineHtml(nextStep)}</p>`}
</header>
${await blocksHtml(blocks, 2, chartDrawer())}</main>
${script === null ? "" : `<script>${script}</script>`}
</body>
</html>
`;
}

/** Only our own style and script may run, and nothing may be fetched. */
function securityPolicy(script: string | null): string {
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const scripts = script === null ? "'none'" : hash(script);
  return `default-src 'none'; style-src ${hash(STYLES)}; script-src ${scripts}; base-uri 'none'; form-action 'none'`;
}

async function blocksHtml(blocks: Block[], level: number, draw: DrawChart): Promise<string> {
  let html = "";
  // In turn, since charts of one kind share a view.
  for (const block of shownIn("page", blocks)) html += `${await blockHtml(block, level, draw)}\n`;
  return html;
}

async function blockHtml(block: Block, level: number, draw: DrawChart): Promise<string> {
  switch (block.type) {
    case "paragraph":
      return `<p${block.muted ? ' class="muted"' : ""}>${inlineHtml(block.text)}</p>`;
    case "note":
      return `<p class="note ${block.tone}">${inlineHtml(block.text)}</p>`;
    case "list":
      return `<ul>${block.items.map((item) => `<li>${inlineHtml(item)}</li>`).join("")}</ul>`;
    case "code":
      return `<pre><code>${printableLines(block.text).map(escapeHtml).join("\n")}</code></pre>`;
    case "figures":
      return `<dl class="figures">${block.figures.map(keyFigureHtml).join("")}</dl>`;
    case "table":
      return tableHtml(block);
    case "charts":
      return chartsHtml(block.charts, draw);
    case "section":
      return sectionHtml(block, level, await blocksHtml(block.blocks, level + 1, draw));
    case "details": {
      const body = await blocksHtml(block.blocks, level, draw);
      return `<details><summary>${escapeHtml(block.title)}</summary>${body}</details>`;
    }
  }
}

function sectionHtml({ title, subtitle, id }: Section, level: number, body: string): string {
  return [
    `<section${id === undefined ? "" : ` id="${escapeHtml(id)}"`}>`,
    `<h${level}>${escapeHtml(title)}</h${level}>`,
    subtitle === undefined ? "" : `<p class="subtitle">${inlineHtml(subtitle)}</p>`,
    `\n${body}</section>`,
  ].join("");
}

function keyFigureHtml({ label, value, detail }: KeyFigure): string {
  const small = detail === undefined ? "" : `<small>${escapeHtml(detail)}</small>`;
  return `<div><dt>${escapeHtml(label)}</dt><dd>${escapeHtml(value)}${small}</dd></div>`;
}
