import { drawBinomial } from "./draw-binomial.js";
import { clamp } from "./estimate.js";
import type { Forecasts } from "./forecasts.js";
import { IsotonicFitter, isotonicFit } from "./isotonic.js";
import { drawNormal, type Random } from "./random.js";

const RESOLUTION = 100;
const REDRAWS = 99;
// With 99 redraws, the 5th from each end bounds the central 90% exactly.
const TAIL_RANK = 5;
const FEW_EVENTS = 20;

export interface CorpPoint {
  stated: number;
  observed: number;
  low: number;
  high: number;
}

/** Neighbouring scores, taken together. */
interface Stretch {
  mass: number;
  stated: number;
  observed: number;
  trials: number;
}

/**
 * The isotonic (CORP) reliability curve, at no more than about 100 points, with its pointwise 90%
 * consistency band: where the curve falls when outcomes are redrawn from the probabilities.
 */
export function corpCurve(forecasts: Forecasts, random: Random): CorpPoint[] {
  const stretches = stretchesOf(forecasts.condensed());
  const lowest = new Float64Array(stretches.length * TAIL_RANK).fill(Infinity);
  // The highest fits are kept as the lowest of their negatives.
  const highest = lowest.slice();
  const yes = new Float64Array(stretches.length);
  const no = new Float64Array(stretches.length);
  const fitter = new IsotonicFitter(stretches.length);
  for (let redraw = 0; redraw < REDRAWS; redraw++) {
    for (let at = 0; at < stretches.length; at++) {
      const { mass, stated, trials } = stretches[at]!;
      yes[at] = mass * drawRate(random, trials, stated);
      no[at] = mass - yes[at]!;
    }
    const fitted = fitter.fit(yes, no);
    for (let at = 0; at < fitted.length; at++) {
      keepIfLow(lowest, at * TAIL_RANK, fitted[at]!);
      keepIfLow(highest, at * TAIL_RANK, -fitted[at]!);
    }
  }
  return stretches.map(({ stated, observed }, at) => {
    const last = (at + 1) * TAIL_RANK - 1;
    return { stated, observed, low: lowest[last]!, high: -highest[last]! };
  });
}

/** Keeps the `TAIL_RANK` lowest values so far, rising from `first`. It spares sorting them all. */
function keepIfLow(kept: Float64Array, first: number, value: number): void {
  let place = first + TAIL_RANK - 1;
  if (value >= kept[place]!) return;
  for (; place > first && kept[place - 1]! > value; place--) kept[place] = kept[place - 1]!;
  kept[place] = value;
}

function stretchesOf({ tally, clusters, varianceLeft }: Forecasts): Stretch[] {
  const fitted = isotonicFit(tally.yes, tally.no);
  // A unit's observations share an outcome, so together they count as one trial.
  const squares = new Float64Array(tally.length);
  for (let unit = 0; unit < clusters.length; unit++) {
    for (let at = clusters.start[unit]!; at < clusters.start[unit + 1]!; at++) {
      squares[tally.cellOf[at]!]! += clusters.mass[at]! * clusters.weight[unit]!;
    }
  }
  const stretches: Stretch[] = [];
  const step = (cell: number) => Math.round(tally.score[cell]! * RESOLUTION);
  let [mass, stated, observed, square] = [0, 0, 0, 0];
  for (let cell = 0; cell < tally.length; cell++) {
    const cellMass = tally.yes[cell]! + tally.no[cell]!;
    mass += cellMass;
    stated += cellMass * tally.score[cell]!;
    observed += cellMass * fitted[cell]!;
    square += squares[cell]!;
    const trials = (mass * mass) / square / varianceLeft;
    if (cell < tally.length - 1 && (step(cell) === step(cell + 1) || trials < 0.9)) continue;
    stretches.push({
      mass,
      stated: clamp(stated / mass, 0, 1),
      observed: clamp(observed / mass, 0, 1),
      trials: Math.max(1, Math.round(trials)),
    });
    mass = stated = observed = square = 0;
  }
  return stretches;
}

/** The share of events in `trials` draws. A band needs less exactness than `drawBinomial` keeps. */
function drawRate(random: Random, trials: number, rate: number): number {
  const variance = trials * rate * (1 - rate);
  if (variance <= FEW_EVENTS) return drawBinomial(random(), trials, rate) / trials;
  return clamp(rate + (drawNormal(random) * Math.sqrt(variance)) / trials, 0, 1);
}
