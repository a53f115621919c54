import { type Column, type RichCell, type Table, tableIn } from "./document.js";
import { escapeHtml, inlineHtml } from "./html-text.js";

/** More columns than this do not fit a phone, where each row then becomes a card. */
const MOST_PHONE_COLUMNS = 3;
/** More than this may not fit any screen, and scroll sideways instead. */
const MOST_CARD_COLUMNS = 8;

export function tableHtml(table: Table): string {
  const { columns, rows } = tableIn("page", table);
  const scrolls = table.grid === true || columns.length > MOST_CARD_COLUMNS;
  const cards = !scrolls && columns.length > MOST_PHONE_COLUMNS;
  const head = columns.map((column) => `<th${alignment(column)}>${escapeHtml(column.label)}</th>`);
  const body = rows.map((row) => `<tr>${rowHtml(row, columns, cards)}</tr>`);
  const html = [
    `<table${cards ? ' class="cards"' : ""}>`,
    table.title === undefined ? "" : `<caption>${escapeHtml(table.title)}</caption>`,
    `<thead><tr>${head.join("")}</tr></thead><tbody>${body.join("")}</tbody></table>`,
  ].join("");
  return scrolls ? `<div class="scrolls" tabindex="0">${html}</div>` : html;
}

function rowHtml(row: RichCell[], columns: Column[], cards: boolean): string {
  const cells = row.map((cell, index) => {
    const column = columns[index]!;
    if (index === 0) return `<th scope="row"${alignment(column)}>${cellHtml(cell)}</th>`;
    if (!cards) return `<td${alignment(column)}>${cellHtml(cell)}</td>`;
    return `<td${alignment(column)} data-label="${escapeHtml(column.label)}">${cellHtml(cell)}</td>`;
  });
  return cells.join("");
}

function alignment({ numeric }: Column): string {
  return numeric ? ' class="n"' : "";
}

function cellHtml({ text, detail, shares }: RichCell): string {
  return [
    shares === undefined ? "" : stripHtml(shares),
    inlineHtml(text),
    detail === undefined ? "" : `<small>${inlineHtml(detail)}</small>`,
  ].join("");
}

function stripHtml({ failed, passed }: NonNullable<RichCell["shares"]>): string {
  const size = (share: number) => `${(share * 100).toFixed(1)}%`;
  return [
    '<svg class="strip" width="110" height="8" aria-hidden="true">',
    `<rect class="fail" width="${size(failed)}" height="100%"/>`,
    `<rect class="pass" x="${size(1 - passed)}" width="${size(passed)}" height="100%"/></svg>`,
  ].join("");
}
