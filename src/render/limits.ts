import { type Block, withCode } from "./document.js";
import { count, listOf, plural } from "./format.js";

/** How many rows of an overview each medium shows, the gravest first. */
export const MOST_ROWS = { page: 1000, summary: 50 };

/** A section weighs about as much as this many drawn bins, besides its own. */
const SECTION_IN_BINS = 40;
const USUAL_BINS = 10;

/**
 * How many sections keep a page under 5 MB, since every bin is drawn.
 *
 * @param usual How many do so with the default bins.
 */
export function mostSections(usual: number, curves: readonly { bins: unknown[] }[]): number {
  const bins = curves.reduce((most, curve) => Math.max(most, curve.bins.length), USUAL_BINS);
  return Math.ceil((usual * (SECTION_IN_BINS + USUAL_BINS)) / (SECTION_IN_BINS + bins));
}

/** How many results have a section, and how many of those sections are whole. */
export interface SectionLimits {
  sections: number;
  inFull?: number;
}

/** Says what each medium leaves out of a long list of results. */
export function limitNotes(
  total: number,
  unit: string,
  { sections, inFull = sections }: SectionLimits,
): Block[] {
  const note = (only: "page" | "summary", what: string): Block => {
    const others = "`--where check=NAME` picks out others, and `--json` gives all.";
    const text = withCode(`Of ${plural(total, unit)}, ${what}; ${others}`);
    return { type: "note", tone: "neutral", only, text };
  };
  const shortened = total > sections ? `next ${sections - inFull}` : "rest";
  const treatments = [
    `the ${inFull} that most need attention are shown in full`,
    ...(sections > inFull ? [`the ${shortened} have their two main charts`] : []),
    ...(total > MOST_ROWS.page ? [`the table stops at ${count(MOST_ROWS.page)}`] : []),
  ];
  return [
    ...(total > inFull ? [note("page", listOf(treatments))] : []),
    ...(total > MOST_ROWS.summary
      ? [note("summary", `these are the ${MOST_ROWS.summary} that most need attention`)]
      : []),
  ];
}
