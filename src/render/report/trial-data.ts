import type { GroupReport } from "../../analysis/report/types.js";
import { sidesOf } from "../band/words.js";
import type { TrialData } from "./trial.js";
import type { Axis } from "./zones-shapes.js";

const MOST_DECIMALS = 15;

/** A group's scores and lines, in as few bytes as give the same decisions. */
export function trialData({ band, scores, items }: GroupReport, { lowest, end }: Axis): TrialData {
  const lines = sidesOf(band).map(({ name, line }) => ({ name, line }));
  const weighted = scores.some(
    (cell) => cell.goodWeight !== cell.good || cell.badWeight !== cell.bad,
  );
  const brief = (weight: number) => Number(weight.toPrecision(4));
  const cells = scores.map((cell, index): TrialData["cells"][number] => {
    const below = scores[index - 1]?.to ?? -Infinity;
    const own = lines.find(({ line }) => line !== null && line > below && line <= cell.from);
    const counts = [
      own?.line ?? roundDown(cell.from, below),
      cell.good,
      cell.bad,
      cell.unlabelled,
    ] as const;
    return weighted ? [...counts, brief(cell.goodWeight), brief(cell.badWeight)] : [...counts];
  });
  return { domain: [lowest, end], items, lines, cells };
}

/** A score with fewer decimals that is still above `below`, and so draws the same line. */
function roundDown(score: number, below: number): number {
  for (let decimals = 2; decimals <= MOST_DECIMALS; decimals++) {
    const nearest = Number(score.toFixed(decimals));
    if (nearest > below && nearest <= score) return nearest;
  }
  return score;
}
