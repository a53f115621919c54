import { type Span, spansOf, type Text } from "./document.js";
import { printable } from "./printable.js";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Safe as an element's text or in a double-quoted attribute. */
export function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}

export function inlineHtml(text: Text): string {
  return spansOf(text)
    .map((span) => (typeof span === "string" ? escapeHtml(span) : spanHtml(span)))
    .join("");
}

function spanHtml(span: Span): string {
  if ("strong" in span) return `<strong>${escapeHtml(span.strong)}</strong>`;
  if ("code" in span) return `<code>${escapeHtml(span.code)}</code>`;
  if ("badge" in span) return `<span class="badge ${span.tone}">${escapeHtml(span.badge)}</span>`;
  return `<a href="#${escapeHtml(span.to)}">${escapeHtml(span.link)}</a>`;
}
