import type { Interval } from "../../stats/estimate.js";
import { normalQuantile } from "../../stats/normal.js";
import { type Sample, sumsOf } from "../../stats/sample.js";
import { type Differences, type Margins, onAgreement, onMissed, Z_BOUND } from "./rule.js";
import type { SwitchVerdict } from "./types.js";

/** The chance of a verdict that counts as likely. */
const LIKELY = 0.88;
const GROWTH = 1.1;
const MOST_LABELS = 1e7;
/** Graders worth comparing seldom differ by much more, and small differences take longest to settle. */
const USUAL_DIFFERENCE = 0.04;
const FUTURES = Array.from({ length: 40 }, (_, step) => normalQuantile((step + 0.5) / 40));

/**
 * How many more labelled items, drawn like these, would likely give either verdict. It averages
 * over every true difference that the labels allow, since taking the estimate for the truth
 * promises too much. Null with no bad item to learn from.
 */
export function labelsNeeded(
  differences: Differences,
  labelled: number,
  margins: Margins,
): number | null {
  const agreement = outlook(differences.agreement);
  const missed = differences.missed && outlook(differences.missed);
  if (agreement === null || (differences.missed && missed === null)) return null;
  for (let times = GROWTH; times * labelled < MOST_LABELS; times *= GROWTH) {
    const agrees = chances(agreement(times), (bounds) => onAgreement(bounds, margins));
    const catches = missed
      ? chances(missed(times), (bounds) => onMissed(bounds, margins))
      : { keep: 0, switch: 1 };
    const settled = 1 - (1 - agrees.keep) * (1 - catches.keep) + agrees.switch * catches.switch;
    if (settled >= LIKELY) return roundUp((times - 1) * labelled);
  }
  return null;
}

/** Equally likely bounds, once there are `times` as many labels. */
function outlook(differences: Sample): ((times: number) => Interval[]) | null {
  const sums = sumsOf(differences);
  if (sums.units === 0) return null;
  const { mean, variance } = sums.padded(-1, 1);
  const trust = USUAL_DIFFERENCE ** 2 / (USUAL_DIFFERENCE ** 2 + variance);
  const step = sums.heaviest / sums.mass;
  return (times) => {
    const added = 1 - 1 / times;
    const spread = added * Math.sqrt(trust * variance + variance / (times - 1));
    // Even graders that never differ leave room for a few unseen items.
    const reach = Math.hypot(Z_BOUND * Math.sqrt(variance / times), (Z_BOUND ** 2 * step) / times);
    const margin = reach + step / 2 / times;
    return FUTURES.map((luck) => {
      const value = sums.mean / times + added * trust * mean + luck * spread;
      return { value, low: value - margin, high: value + margin };
    });
  };
}

function chances(futures: Interval[], judge: (bounds: Interval) => SwitchVerdict) {
  const verdicts = futures.map(judge);
  const share = (wanted: SwitchVerdict) =>
    verdicts.filter((verdict) => verdict === wanted).length / verdicts.length;
  return { keep: share("keep"), switch: share("switch") };
}

/** To two figures, and whole tens. */
function roundUp(labels: number): number {
  const unit = Math.max(10, 10 ** (Math.floor(Math.log10(labels)) - 1));
  return Math.ceil(labels / unit) * unit;
}
