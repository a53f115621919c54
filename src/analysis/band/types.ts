import type { BandTargets } from "../../model/policy.js";
import type { Estimate } from "../../stats/estimate.js";

/** Which scores fail, which pass and which go to a person. */
export interface Band {
  /** Scores below this fail. Null: no line is certified, and those items go to review. */
  failBelow: number | null;
  /** Scores from this up pass. Null likewise. */
  passAt: number | null;
  /** Where nothing says what passes: trust the answer from this score up. It never means "pass". */
  acceptAt: number | null;
  /** Why there is no band at all, such as no labels. The sides are then null. */
  reason: string | null;
  pass: BandSide | null;
  fail: BandSide | null;
  accept: BandSide | null;
  /** Of all items, under the certified lines. Failures are reviewed; `passed` holds the accepted. */
  shares: { passed: number; reviewed: number; failed: number };
  /** The share of bad items that get through. */
  missed: Estimate;
  /** The share of bad items in the labelled traffic. The promises hold for traffic like it. */
  badShare: Estimate;
  /** Items whose raters split evenly, and which need another label. */
  ties: ItemList;
  targets: BandTargets;
}

/** One line, and the evidence for it. */
export interface BandSide {
  /** `none`: not even the labels at hand meet the target anywhere. */
  status: "certified" | "provisional" | "none";
  /** The certified line, or else the best provisional one. */
  line: number | null;
  /** The most error allowed beyond the line. */
  target: number;
  /** Labelled items beyond the line, and how many of them people decided the other way. */
  items: number;
  errors: number;
  errorRate: number | null;
  /** The error rate that the labels rule out exceeding, at the confidence level. */
  bound: number | null;
  /** The share of all items beyond the line. */
  share: number;
  /** Why the line is not certified, as a sentence. */
  reason: string | null;
  /** How many more labels would likely certify a line. Null if certified, or if no number will. */
  labelsNeeded: number | null;
  /** The grader is too weak for this target, and no number of labels will certify a line. */
  tooWeak: boolean;
  /** The errors, the furthest beyond the line first. */
  disagreements: ItemList;
}

/** The first items of a list that may be long. */
export interface ItemList<Entry = ListedItem> {
  total: number;
  items: Entry[];
}

export interface ListedItem {
  /** Null for a row that came without an `item`. */
  item: string | null;
  score: number;
  /** What the grader answered; null for a rating. */
  answer: string | null;
  label: string;
}
