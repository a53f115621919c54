import { lineInWords, type SideName } from "../band/words.js";
import { capitalise, count, percent } from "../format.js";

/** What a page needs to let its reader try other lines. */
export interface TrialData {
  /** The scores at the two edges of the chart. */
  domain: [number, number];
  /** All items, including failures, which are in no cell. */
  items: number;
  lines: { name: SideName; line: number | null }[];
  /** In rising order. Weights are left out where they equal the counts. */
  cells: [
    from: number,
    good: number,
    bad: number,
    unlabelled: number,
    goodWeight?: number,
    badWeight?: number,
  ][];
}

/** A trial line lies just before this cell. Past the last cell, every score is below it. */
export interface TrialLine {
  name: SideName;
  cell: number;
}

/** Where the band's own line lies or, if it has none, where a line decides nothing. */
export function startingLines({ lines, cells }: TrialData): TrialLine[] {
  return lines.map(({ name, line }) => {
    if (line === null) return { name, cell: name === "fail" ? 0 : cells.length };
    return { name, cell: cells.filter(([from]) => from < line).length };
  });
}

/** Moves one line, and pushes the other along so that they never cross. */
export function moveLine(lines: readonly TrialLine[], { name, cell }: TrialLine): TrialLine[] {
  const keepApart = name === "fail" ? Math.max : Math.min;
  return lines.map((line) => ({
    ...line,
    cell: line.name === name ? cell : keepApart(line.cell, cell),
  }));
}

export function trialLineInWords({ cells }: TrialData, { name, cell }: TrialLine): string {
  const score = cells[cell]?.[0];
  if (name === "fail" ? cell === 0 : score === undefined) return `${capitalise(name)} none`;
  return score === undefined ? "Fail all" : capitalise(lineInWords(name, score));
}

/** What the lines would have done to these items, a sentence each. */
export function trialInWords(data: TrialData, lines: readonly TrialLine[]): string[] {
  const zones = lines.map((line) => {
    const cells =
      line.name === "fail" ? data.cells.slice(0, line.cell) : data.cells.slice(line.cell);
    return { line, ...totalOf(cells) };
  });
  const decided = zones.reduce((sum, { items }) => sum + items, 0);
  const allBad = totalOf(data.cells).badWeight;
  return [
    ...zones.map((zone) => {
      const { line, items, good, bad } = zone;
      const heading = trialLineInWords(data, line);
      if (items === 0) return `${heading}.`;
      const [errors, errorWeight] =
        line.name === "fail" ? [good, zone.goodWeight] : [bad, zone.badWeight];
      const weight = zone.goodWeight + zone.badWeight;
      const weighted = data.cells[0]?.[4] === undefined ? "" : " after weighting";
      const rate = weight === 0 ? "" : ` (${percent(errorWeight / weight)}${weighted})`;
      const missed =
        line.name === "pass" && allBad > 0
          ? `, passing ${percent(errorWeight / allBad)} of bad items`
          : "";
      return `${heading}: ${percent(items / data.items)} of items; ${count(errors)} of ${count(good + bad)} labels disagree${rate}${missed}.`;
    }),
    `Review: ${percent(1 - decided / data.items)} of items.`,
  ];
}

function totalOf(cells: TrialData["cells"]) {
  const total = { items: 0, good: 0, bad: 0, goodWeight: 0, badWeight: 0 };
  for (const [, good, bad, unlabelled, goodWeight = good, badWeight = bad] of cells) {
    total.items += good + bad + unlabelled;
    total.good += good;
    total.bad += bad;
    total.goodWeight += goodWeight;
    total.badWeight += badWeight;
  }
  return total;
}
