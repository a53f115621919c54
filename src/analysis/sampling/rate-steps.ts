import { binomialCdf } from "../../stats/binomial.js";
import { segment } from "../../stats/segments.js";
import type { Amount, Pool } from "./pool.js";
import { sumByScore } from "./score-order.js";

/** The distinct scores from `from` up to `to`, and their chance of being labelled. */
export interface RateStep {
  from: number;
  to: number;
  rate: number;
}

// Rates that follow another grader's score alternate along this one's, in many short runs.
const MOST_STEPS = 6;
const FEWEST_LABELS = 3;
const UNLIKELY = 0.001;

/**
 * The rate at every score, where the labels' rates form a few clean steps along it; else null.
 * A step with far fewer labels than its rate implies has some still waiting, and gets the rate seen.
 *
 * @param rated The labelled items that have a rate; `unlabelled` those that have no label.
 */
export function rateSteps(
  pool: Pool,
  rated: Amount,
  unlabelled: Amount,
): { steps: RateStep[]; waiting: boolean } | null {
  const labels = sumByScore(pool, rated);
  const all = sumByScore(pool, (item) => rated(item) + unlabelled(item));
  const stated = runsOfRate(pool, rated);
  if (stated === null) return null;
  const counted = stated.map((run) => ({ ...run, ...segment(labels, all, run.from, run.to) }));
  const interrupts = (index: number) => stated[index - 1]?.rate === (stated[index + 1]?.rate ?? 0);
  if (counted.some(({ events }, index) => events < FEWEST_LABELS && interrupts(index))) return null;
  const runs = counted.map(({ from, to, rate, events, trials }) => {
    const short = events < trials && (rate === 1 || binomialCdf(events, trials, rate) < UNLIKELY);
    return { from, to, rate: short ? events / trials : rate };
  });
  const gaps = [...runs, null].map((next, index) => {
    const [from, to] = [runs[index - 1]?.to ?? 0, next?.from ?? all.length];
    const beside = Math.min(runs[index - 1]?.rate ?? 1, next?.rate ?? 1);
    const { trials } = segment(labels, all, from, to);
    const plausible = (rate: number) => (1 - rate) ** trials > UNLIKELY;
    return { from, to, rate: [beside, lowest(runs)].find(plausible) ?? 0 };
  });
  const waiting = runs.some(({ rate }, index) => rate !== stated[index]!.rate);
  return { steps: [...runs, ...gaps.filter(({ from, to }) => from < to)], waiting };
}

function lowest(steps: readonly RateStep[]): number {
  return Math.min(...steps.map(({ rate }) => rate));
}

/** Each run reaches from its first labelled score to its last. */
function runsOfRate({ items, cellOf, score }: Pool, rated: Amount): RateStep[] | null {
  const rateAt = new Float64Array(score.length);
  for (let item = 0; item < items.length; item++) {
    const cell = cellOf[item]!;
    if (cell < 0 || rated(item) === 0) continue;
    if (rateAt[cell] !== 0 && rateAt[cell] !== items.sampleRate![item]) return null;
    rateAt[cell] = items.sampleRate![item]!;
  }
  const runs: RateStep[] = [];
  for (let cell = 0; cell < rateAt.length; cell++) {
    const [rate, last] = [rateAt[cell]!, runs.at(-1)];
    if (rate === 0) continue;
    if (rate === last?.rate) last.to = cell + 1;
    else if (runs.push({ from: cell, to: cell + 1, rate }) > MOST_STEPS) return null;
  }
  return runs.length > 0 ? runs : null;
}
