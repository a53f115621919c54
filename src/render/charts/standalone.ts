import { escapeHtml } from "../html-text.js";
import { STYLES } from "../styles.js";
import { type Chart, cssColour, type LegendEntry } from "./chart.js";

const MARGIN = 12;
const LINE = 18;

/** Each is drawn around the origin, and left open for its colour. */
const LEGEND_MARKS: Record<LegendEntry["mark"], string> = {
  circle: '<circle r="4.5"',
  square: '<path d="M-4-4h8v8h-8z"',
  diamond: '<path d="M0-5l5 5-5 5-5-5z"',
  triangle: '<path d="M0-4l5 9h-10z"',
  area: '<path d="M-7-4h14v9h-14z" opacity="0.3"',
  line: '<path d="M-7-1h14v2h-14z"',
  dashed: '<path d="M-7-1h5v2h-5zm9 0h5v2h-5z"',
};

/** A drawing as an image that needs no page: with its title, its legend and plain colours. */
export function standalone({ title, alt, legend }: Chart, drawing: string): string {
  const size = (name: string) => Number(new RegExp(` ${name}="([\\d.]+)"`).exec(drawing)?.[1]);
  const top = MARGIN + LINE * (1 + legend.length);
  const [width, height] = [size("width") + 2 * MARGIN, top + size("height") + MARGIN];
  return withPlainColours(
    [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
      ` role="img" font-family="sans-serif" font-size="11.5"><title>${escapeHtml(alt)}</title>`,
      `<rect width="100%" height="100%" fill="${cssColour("paper")}"/>`,
      `<text x="${MARGIN}" y="${MARGIN + 10}" font-size="13" font-weight="bold" fill="${cssColour("ink")}">${escapeHtml(title)}</text>`,
      ...legend.map((entry, index) => legendLine(entry, MARGIN + LINE * (index + 1.5))),
      drawing.replace("<svg", `<svg x="${MARGIN}" y="${top}" overflow="visible"`),
      "</svg>",
    ].join(""),
  );
}

function legendLine({ label, colour, mark }: LegendEntry, y: number): string {
  return [
    `<g transform="translate(${MARGIN + 7},${y})">${LEGEND_MARKS[mark]} fill="${cssColour(colour)}"/>`,
    `<text x="13" y="4" fill="${cssColour("muted")}">${escapeHtml(label)}</text></g>`,
  ].join("");
}

/** A variable's first value in the style sheet is its light one. Text is left as it is. */
function withPlainColours(svg: string): string {
  const valueOf = (name: string) => new RegExp(`${name}:(#\\w+)`).exec(STYLES)![1]!;
  return svg.replace(/<[^>]+>/g, (tag) =>
    tag.replace(/var\((--[\w-]+)\)/g, (_, name: string) => valueOf(name)),
  );
}
