import { sigmoid } from "../../stats/logit.js";
import { fitLogistic } from "../../stats/logistic.js";
import { normalQuantile } from "../../stats/normal.js";
import type { Contest } from "./choose.js";
import type { Ladder } from "./ladder.js";

/** A line that might be certified one day, and the error rate to expect beyond it. */
interface Prospect {
  step: number;
  rate: number;
}

/** The number allows for this many standard deviations of bad luck. */
const LUCK = 0.7;
/** The smooth curve counts for as many labels as hold this many errors at the target. */
const CURVE_ERRORS = 4;
const GROWTH = 1.05;
/** Past this many times the labels at hand, a forecast is a guess. */
const FURTHEST = 1000;

/**
 * How many more labels, drawn at random, would likely certify a line. Null where the labels point to
 * no line that meets the target.
 */
export function labelsNeeded(contest: Contest): number | null {
  const { ladder, loosest, risk } = contest;
  const labelled = ladder.trials(ladder.length - 1);
  const z = normalQuantile(1 - risk);
  let fewest = Infinity;
  for (const prospect of prospects(contest)) {
    if (prospect.step > loosest) break;
    const most = Math.min(fewest, FURTHEST * Math.max(labelled, 1 / contest.target));
    fewest = Math.min(fewest, labelsFor(contest, prospect, z, most));
  }
  // Two digits are all that such a forecast has.
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(fewest)) - 1);
  return fewest === Infinity ? null : Math.ceil(fewest / unit) * unit;
}

function labelsFor({ ladder, target }: Contest, { step, rate }: Prospect, z: number, most: number) {
  if (rate >= target) return Infinity;
  const [trials, events, share] = [ladder.trials(step), ladder.events(step), ladder.share(step)];
  const known = trials + Math.min(CURVE_ERRORS / target, ladder.trials(ladder.length - 1) / 2);
  // A line that only just missed needs more than a few labels to get clear.
  for (let more = Math.max(trials / 5, 0.2 / target); more / share < most; more *= GROWTH) {
    // The rate is itself a forecast, whose error grows with the labels that it is applied to.
    const errors = events + rate * more + LUCK * Math.sqrt(rate * more * (1 + more / known));
    const allowed = (trials + more) * target;
    if (errors + 0.5 <= allowed - z * Math.sqrt(allowed * (1 - target))) return more / share;
  }
  return Infinity;
}

/**
 * The best-looking of many lines looks better than it is, so each line's error rate is drawn towards
 * a logistic curve through all the labels, by their rank.
 */
function prospects({ ladder, target }: Contest): Prospect[] {
  const ranges = rangesOf(ladder);
  const column = (of: (range: Range) => number) => Float64Array.from(ranges, of);
  const labelled = ladder.right(ladder.length - 1) + ladder.wrong(ladder.length - 1);
  // A quarter of a label each way keeps the fit finite where no error has been seen.
  const fit = fitLogistic({
    predictors: [column(() => 1), column(({ rank }) => rank)],
    yes: column(({ share, wrong }) => wrong * labelled + share / 4),
    no: column(({ share, wrong }) => (share - wrong) * labelled + share / 4),
  });
  let [reached, seen, fitted] = [0, 0, 0];
  return ranges.map(({ step, rank, share, wrong }) => {
    const [intercept, slope] = fit?.coefficients ?? [];
    reached += share;
    seen += wrong;
    fitted += share * (fit ? sigmoid(intercept! + slope! * rank) : target / 2);
    const trust = ladder.trials(step) / (ladder.trials(step) + CURVE_ERRORS / target);
    return { step, rate: (trust * seen + (1 - trust) * fitted) / reached };
  });
}

/** Labelled items up to `step`: their share of all, that of their errors, and their normal score. */
interface Range {
  step: number;
  share: number;
  wrong: number;
  rank: number;
}

const WIDEST_RANGE = 0.05;
const NARROWEST_RANGE = 0.002;

function rangesOf(ladder: Ladder): Range[] {
  const mass = (step: number) => ladder.rightWeight(step) + ladder.wrongWeight(step);
  const all = mass(ladder.length - 1);
  const ranges: Range[] = [];
  let [from, wrongBefore] = [0, 0];
  for (let step = 0; from < 1 && step < ladder.length; step++) {
    const to = mass(step) / all;
    if (to < 1 && to - from < Math.min(WIDEST_RANGE, Math.max(NARROWEST_RANGE, from / 3))) continue;
    const wrong = ladder.wrongWeight(step) / all;
    const rank = normalQuantile((from + to) / 2);
    ranges.push({ step, share: to - from, wrong: wrong - wrongBefore, rank });
    [from, wrongBefore] = [to, wrong];
  }
  return ranges;
}
