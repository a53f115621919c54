import type { GroupKey } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";
import type { Reading } from "../../model/reading.js";
import type { Kind } from "../../model/scale.js";
import type { Estimate, Interval, Missing } from "../../stats/estimate.js";
import type { Band, ItemList, ListedItem } from "../band/types.js";
import type { Sampling } from "../sampling/types.js";

/** The result of `report`. */
export interface Report {
  groups: GroupReport[];
  reading: Reading;
  warnings: Warning[];
}

/** Everything about one check, grader and version. */
export interface GroupReport extends GroupKey {
  kind: Kind;
  classes: string[];
  /** The classes that pass; null where nothing says. */
  passing: string[] | null;
  /** Items, however many times each was run. */
  items: number;
  /** Items with a label. */
  labelled: number;
  /** Answers, counting repeats and failures. */
  answers: number;
  /** Answers that are missing or failed. They are in no figure, and never pass. */
  failures: number;
  /** Who made the labels. Unless this is `["human"]`, they are not "people". */
  labelSources: string[];
  sampling: Sampling;
  verdict: Verdict;
  metrics: Metrics;
  /** Null where the grader states no probabilities, or no labels stand for all items. */
  calibration: Calibration | null;
  /** Null where there is nothing to compare. */
  confusion: Confusion | null;
  /** Null where the grader gives no confidence and none follows from its answers. */
  confidence: Confidence | null;
  band: Band;
  /** Every distinct score or, if there are many, narrow ranges of them. In rising order. */
  scores: ScoreCell[];
  /** Null unless some item has several raters. */
  raters: Raters | null;
}

/** `not-measured`: there are no probabilities, or no labels that stand for all items. */
export type Verdict =
  | "calibrated"
  | "over-confident"
  | "under-confident"
  | "too-lenient"
  | "too-strict"
  | "too-few-labels"
  | "not-measured";

/** Figures about all items, each with its 95% interval or the reason that it cannot be given. */
export interface Metrics {
  /** Of P(yes) for `binary`, and otherwise of the top answer. */
  ece: Ece;
  mce: Estimate;
  smoothEce: Estimate;
  topLabelEce: Ece;
  classwiseEce: Estimate;
  /** Of the score, for distributions where something says what passes. */
  passEce: Ece;
  /** Of the outcome on the logit of the probability: 1 and 0 if calibrated. */
  slope: Estimate;
  intercept: Estimate;
  /** Of P(yes) for `binary`; of the top answer for `top-label`; else summed over classes (0 to 2). */
  brier: Estimate;
  /** Brier = miscalibration − discrimination + uncertainty. */
  miscalibration: Estimate;
  discrimination: Estimate;
  uncertainty: Estimate;
  /** 1 is perfect, and 0 no better than always saying the base rate. */
  brierSkill: Estimate;
  /** `clipped` counts the answers that gave the label no chance, and were scored at 2⁻⁵². */
  logLoss: (Interval & { clipped: number }) | Missing;
  /** How well the score ranks good items over bad or, with no `pass`, right answers over wrong. */
  auroc: Estimate;
  agreement: Estimate;
  kappa: Estimate;
  /** The share of bad items that the grader's own answer passes, before any band. */
  missed: Estimate;
  /** The share of good items that the grader's own answer fails, before any band. */
  blocked: Estimate;
  /** The share of all items that would be labelled good, helped by the unlabelled scores. */
  passRate: Estimate;
  rankedProbabilityScore: Estimate;
  /** With quadratic weights. */
  weightedKappa: Estimate;
  /** The expected level (or a rating) against the label's level. */
  levelMae: Estimate;
  levelRmse: Estimate;
  levelCorrelation: Estimate;
}

/** `floor` is the mean ECE that a perfectly calibrated grader would show on these scores. */
export type Ece = (Interval & { floor: number }) | Missing;

export interface Calibration {
  /** The curve behind `ece`. */
  curve: Reliability;
  /** The curve behind `passEce`. */
  passCurve: Reliability | null;
  /** The chance of so poor a fit from a calibrated grader. The verdict rests on this. */
  pValue: number;
  /** Which curve fits worst. */
  worst: "curve" | "passCurve";
}

export interface Reliability {
  /** What the probabilities are of. */
  of: "yes" | "top-answer" | "pass";
  /** The occupied bins. */
  bins: ReliabilityBin[];
  /**
   * The isotonic (CORP) fit, at rising `stated`. `low` to `high` is where a calibrated grader's fit
   * would fall 90% of the time at each point.
   */
  isotonic: { stated: number; observed: number; low: number; high: number }[];
  /** The mean probability, and how often the event happened. */
  stated: number;
  observed: Interval;
}

export interface ReliabilityBin {
  /** The bin holds probabilities above `from` and up to `to`; the first also holds 0. */
  from: number;
  to: number;
  /** Labelled items. One whose repeats fall in several bins is shared among them. */
  items: number;
  stated: number;
  observed: Interval;
}

/** Labelled items by label and answer. Repeats and raters share their item. */
export interface Confusion {
  classes: string[];
  /** Only the cells that hold items. `label` and `answer` index `classes`. */
  cells: { label: number; answer: number; items: number }[];
}

/** How sure the grader was. Confidence is not a probability of being right. */
export interface Confidence {
  /** `reported` in the file, or `computed` from the probabilities by Jev's formulas. */
  source: "reported" | "computed" | "mixed";
  /** Over all answers, labelled or not. */
  mean: number;
  /** Ten equal ranges of confidence, if occupied. `share` is of all answers. */
  bins: { from: number; to: number; share: number; confidence: number; accuracy: Estimate }[];
  /** How well confidence ranks right answers over wrong. */
  auroc: Estimate;
  /** The error among the answers kept, as the least sure are dropped. In rising `coverage`. */
  riskCoverage: { confidence: number; coverage: number; risk: number }[];
  /** What the vendor's stock cut-offs do: below 0.5, from 0.5 to 0.9, and above 0.9. */
  stockZones: { zone: "low" | "middle" | "high"; share: number; accuracy: Estimate }[];
  /** Wrong answers in the high zone, the surest first. */
  sureAndWrong: ItemList<ListedItem & { confidence: number }>;
}

/**
 * The items scoring from `from` to `to`, both included, taking one run per item as the band does.
 * Where nothing says what passes, "good" means that the answer was right.
 */
export interface ScoreCell {
  from: number;
  to: number;
  /** Labelled items, by their majority. */
  good: number;
  bad: number;
  unlabelled: number;
  /** The labelled items, weighted to stand for all. */
  goodWeight: number;
  badWeight: number;
}

/** Agreement among raters, which is the most that a grader can be expected to reach. */
export interface Raters {
  /** Items with two labels or more. Everything here is about those. */
  items: number;
  /** Krippendorff's alpha; ordinal for ordered levels. */
  alpha: Estimate;
  /** How often one rater agrees with another on the same item. */
  agreement: Estimate;
  /** How often the grader agrees with a rater, on the same items. */
  graderAgreement: Estimate;
  /** Each named rater against the rest. */
  each: { rater: string; items: number; agreement: Estimate }[];
  /** Along the score axis, the share of items on which raters differ. */
  splitByScore: { from: number; to: number; items: number; split: Interval }[];
  /** How often raters differ where the grader goes against their majority, and where it does not. */
  splitWhenWrong: Estimate;
  splitWhenRight: Estimate;
}
