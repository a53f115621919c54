import type { GroupKey } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";
import type { Reading } from "../../model/reading.js";
import type { Kind } from "../../model/scale.js";
import type { Interval } from "../../stats/estimate.js";
import type { Band, ItemList } from "../band/types.js";
import type { Contrast } from "../pairing/forecasts.js";
import type { PairedItem } from "../pairing/listing.js";
import type { Identity } from "../pairing/names.js";
import type { Reliability } from "../report/types.js";
import type { Sampling } from "../sampling/types.js";

/** The result of `compare`. */
export interface Comparison {
  /** Over all checks: `keep` outranks `inconclusive`, which outranks `switch`. */
  verdict: SwitchVerdict;
  /** One for each check and candidate. */
  checks: CheckComparison[];
  reading: Reading;
  warnings: Warning[];
}

export type SwitchVerdict = "switch" | "keep" | "inconclusive";

/** What the verdict rests on. */
export type Grounds =
  | "better"
  | "within-margins"
  | "misses-more"
  | "agrees-less"
  | "blocks-more"
  | "too-few-labels"
  | "too-few-bad"
  | "left-out"
  | "not-answered"
  | "not-paired"
  | "no-labels"
  | "biased-labels"
  | "conflicting-labels"
  | "different-scales";

export interface Ruling {
  verdict: SwitchVerdict;
  grounds: Grounds;
  /** How many more labelled items would likely settle it. Null if settled, or if labels will not. */
  labelsNeeded: number | null;
}

export interface CheckComparison extends Ruling, Pick<GroupKey, "check" | "slice"> {
  baseline: Identity;
  candidate: Identity;
  items: PairedCounts;
  margins: { agreement: number; missed: number };
  /** Null where the two have no items to be compared on. */
  evidence: Evidence | null;
}

/** Items, however many times each was run. */
export interface PairedCounts {
  paired: number;
  /** Of the paired. */
  labelled: number;
  onlyBaseline: number;
  onlyCandidate: number;
  /** Labelled items that the candidate has no row for. They count against a switch. */
  leftOut: number;
  /** Paired items that the inputs label differently. */
  conflicts: number;
}

/** All of it is about the paired items. */
export interface Evidence {
  sampling: Sampling;
  labelSources: string[];
  /** Whether agreement is on the exact class, or on pass against fail. */
  agreementOn: "class" | "pass";
  /** The two differences that the verdict tests. */
  bounds: { agreement: Bound | null; missed: Bound | null };
  /** `difference` is the candidate's minus the baseline's. */
  metrics: ComparedMetrics;
  /** The candidate would earn a switch if its cut were moved: it is sharp, but shifted. */
  shifted: boolean;
  baseline: Profile;
  candidate: Profile;
  /** Labelled items, the surest mistakes first. Where both are wrong, the label may be. */
  disagreements: Record<
    "bothWrong" | "onlyBaselineRight" | "onlyCandidateRight",
    ItemList<PairedItem>
  > | null;
}

/** Each end is a one-sided 95% bound. `verdict` is what this test alone would say. */
export interface Bound extends Interval {
  verdict: SwitchVerdict;
}

export interface ComparedMetrics {
  /** A failure is a disagreement. */
  agreement: Contrast;
  /** Of the bad items, those passed or not answered. */
  missed: Contrast;
  /** Of the good items, those failed or not answered. */
  blocked: Contrast;
  /** These three are of the score, on the items that both answered. */
  brier: Contrast;
  ece: Contrast;
  auroc: Contrast;
  /** Pass against fail, with each grader cut where it does best, by cross-validation. */
  agreementAtCut: Contrast;
  failures: Contrast;
}

/** One grader on one check. */
export interface Profile {
  kind: Kind;
  /** Counting repeats and failures. */
  answers: number;
  /** Under the same promises for both. The candidate's is the band to use after a switch. */
  band: Band;
  /** The share of items that the band decides without review. */
  decidedAlone: number;
  /** The score from which passing agrees best with the labels. */
  bestCut: number | null;
  curve: Reliability | null;
  cost: Cost;
  /** Null without repeated runs. */
  steadiness: Steadiness | null;
}

/** Each is null where the input does not give it. */
export interface Cost {
  usdPerDecision: number | null;
  medianLatencyMs: number | null;
  /** 95% of answers come sooner. */
  slowLatencyMs: number | null;
  /** Grading, plus reviews at `--review-cost`. */
  usdPerThousand: number | null;
}

export interface Steadiness {
  /** Items with two answers or more. */
  items: number;
  /** The mean standard deviation of an item's scores. */
  spread: number;
  /** The items whose runs do not all give the same verdict. */
  flipped: number;
  /** The chance that a second run reverses the first. */
  flipChance: Interval;
}
