import type { Chart } from "./charts/chart.js";

/**
 * What a command has to say, free of any medium. One writer each turns it into HTML, Markdown and
 * terminal text, and only those writers escape, so that users' text always stays text.
 */
export interface Document {
  title: string;
  /** The answer in one plain sentence. */
  answer: string;
  nextStep: Text | null;
  blocks: Block[];
  /** A client script that enhances the page. The page must read without it. */
  script?: string;
}

/** `page` is the HTML file. `summary` is the terminal and Markdown, which should stay short. */
export type Medium = "page" | "summary";

/** Anything that may be kept to one medium. By default it appears in both. */
interface Placed {
  only?: Medium;
}

/** Plain strings are never parsed as markup; emphasis takes a span. */
export type Text = string | Span | readonly (string | Span)[];

export type Span =
  | { strong: string }
  | { code: string }
  | { badge: string; tone: Tone }
  /** Leads to the section with this `id`; plain text in a summary. */
  | { link: string; to: string };

export type Tone = "good" | "warning" | "bad" | "neutral";

export type Block = Placed &
  (
    | { type: "paragraph"; text: Text; muted?: boolean }
    /** A remark set apart from the text. */
    | { type: "note"; text: Text; tone: Tone }
    | { type: "list"; items: Text[] }
    /** Text whose line breaks matter, such as a command to copy. */
    | { type: "code"; text: string }
    | { type: "figures"; figures: KeyFigure[] }
    | Table
    /** Set side by side where there is room. Charts appear on the page alone. */
    | { type: "charts"; charts: Chart[] }
    | Section
    /** Folded on the page and in Markdown; in the terminal, a plain section. */
    | { type: "details"; title: string; blocks: Block[] }
  );

export interface Section {
  type: "section";
  title: string;
  /** A line under the title, such as a status badge and what the section is about. */
  subtitle?: Text;
  /** Our own name for links to use, such as `check-3`. Never a name from the data. */
  id?: string;
  blocks: Block[];
}

export interface KeyFigure {
  label: string;
  value: string;
  /** Its interval, or what to compare it with. */
  detail?: string;
}

/** The first column names the row. On a phone, a table of over three columns becomes cards. */
export interface Table {
  type: "table";
  title?: string;
  columns: Column[];
  rows: Cell[][];
  /** A matrix, which keeps its shape on a phone and scrolls sideways if it must. */
  grid?: boolean;
}

export interface Column extends Placed {
  label: string;
  numeric?: boolean;
}

export type Cell = Text | RichCell;

export interface RichCell {
  text: Text;
  /** A quieter second line. */
  detail?: Text;
  /** On the page, a strip of the shares failed, reviewed and passed, which the text must also give. */
  shares?: { failed: number; reviewed: number; passed: number };
}

/** One of our own messages, with its `commands` set as code. Not for text that holds users' names. */
export function withCode(message: string): (string | Span)[] {
  return message.split("`").map((part, index) => (index % 2 === 0 ? part : { code: part }));
}

export function shownIn<Part extends Placed>(medium: Medium, parts: readonly Part[]): Part[] {
  return parts.filter(({ only = medium }) => only === medium);
}

export function spansOf(text: Text): readonly (string | Span)[] {
  return ([] as (string | Span)[]).concat(text);
}

/** A table as one medium shows it, with every cell in its full form. */
export function tableIn(medium: Medium, table: Table): { columns: Column[]; rows: RichCell[][] } {
  const columns = shownIn(medium, table.columns);
  const positions = columns.map((column) => table.columns.indexOf(column));
  const rows = table.rows.map((row) => positions.map((position) => richCell(row[position] ?? "")));
  return { columns, rows };
}

function richCell(cell: Cell): RichCell {
  return typeof cell === "object" && "text" in cell ? cell : { text: cell };
}
