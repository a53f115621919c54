import type { ScoreCell } from "../report/types.js";
import type { Totals } from "./totals.js";

const MOST_CELLS = 200;

/** Every distinct score or, if there are many, ranges of equal width, cut again at each line. */
export function scoreCells(totals: Totals, lines: readonly number[]): ScoreCell[] {
  const { score } = totals;
  const width = (score.at(-1)! - score[0]!) / MOST_CELLS;
  const cuts = lines.toSorted((a, b) => a - b);
  const cells: ScoreCell[] = [];
  for (let from = 0; from < score.length; ) {
    const range = Math.floor((score[from]! - score[0]!) / width);
    const line = cuts.find((cut) => cut > score[from]!) ?? Infinity;
    const end = range >= MOST_CELLS - 1 ? line : Math.min(line, score[0]! + (range + 1) * width);
    let to = from + 1;
    if (score.length > MOST_CELLS) while (to < score.length && score[to]! < end) to++;
    cells.push(cellBetween(totals, from, to));
    from = to;
  }
  return cells;
}

function cellBetween(totals: Totals, from: number, to: number): ScoreCell {
  const sum = (sums: Float64Array) => sums[to]! - sums[from]!;
  const [good, bad] = [sum(totals.good), sum(totals.bad)];
  return {
    from: totals.score[from]!,
    to: totals.score[to - 1]!,
    good,
    bad,
    unlabelled: sum(totals.items) - good - bad,
    goodWeight: sum(totals.goodWeight),
    badWeight: sum(totals.badWeight),
  };
}
