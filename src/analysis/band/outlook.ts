import { binomialCdf } from "../../stats/binomial.js";
import { normalQuantile } from "../../stats/normal.js";
import type { Contest } from "./choose.js";

/** What more labels would do for a side that has no certified line. */
export interface Outlook {
  labelsNeeded: number | null;
  tooWeak: boolean;
}

/** A line is worth having if it decides this share of the items that its side is there to find. */
const LEAST_USEFUL = 0.1;
const GROWTH = 1.15;
const POWER_Z = 0.84;

export function outlook(contest: Contest): Outlook {
  const { ladder, target, risk } = contest;
  const labelled = ladder.right(ladder.length - 1) + ladder.wrong(ladder.length - 1);
  const steps = usefulSteps(contest);
  const exceeds = (step: number) =>
    1 - binomialCdf(ladder.events(step) - 1, ladder.trials(step), target) <= risk;
  if (steps.length > 0 && steps.every(exceeds)) return { labelsNeeded: null, tooWeak: true };
  const z = normalQuantile(1 - risk) + POWER_Z;
  const needs = steps.map((step) => {
    const trials = ladder.trials(step);
    const rate = (ladder.events(step) + target / 2) / (trials + 1);
    const gap = 2 * (Math.asin(Math.sqrt(target)) - Math.asin(Math.sqrt(rate)));
    return gap > 0 ? ((z / gap) ** 2 / trials - 1) * labelled : Infinity;
  });
  const needed = Math.max(Math.min(...needs), labelled / 4);
  return { labelsNeeded: Number.isFinite(needed) ? Math.ceil(needed) : null, tooWeak: false };
}

function usefulSteps({ ladder, loosest }: Contest): number[] {
  const least = LEAST_USEFUL * ladder.rightWeight(ladder.length - 1);
  const steps = [];
  for (let step = 0, next = 1; step <= loosest; step++) {
    if (ladder.trials(step) < next || ladder.rightWeight(step) < least) continue;
    steps.push(step);
    next = ladder.trials(step) * GROWTH;
  }
  return steps;
}
