import type { GroupKey } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";
import type { Side } from "../../model/policy.js";
import type { Reading } from "../../model/reading.js";
import type { Interval } from "../../stats/estimate.js";
import type { LineEvidence } from "../band/judge.js";
import type { Band, ItemList } from "../band/types.js";
import type { Contrast } from "../pairing/forecasts.js";
import type { PairedItem } from "../pairing/listing.js";

/** The result of `drift`. */
export interface Drift {
  /** Whether anything raised an alarm. */
  drifted: boolean;
  /** Null across versions. */
  window: Window | null;
  /** The chance of any alarm on an unchanged grader: in this run or, with `window`, in any run. */
  falseAlarm: number;
  checks: CheckDrift[];
  /** For each grader with several checks, all of them taken together. */
  overall: GraderDrift[];
  reading: Reading;
  warnings: Warning[];
}

export type Window = "day" | "week" | "month";

export interface GraderDrift {
  grader: string;
  drifted: boolean;
  /** `steady`: no change is shown, which few items never would. */
  status: "drifted" | "improved" | "steady" | "not-compared";
  /** What changed, where there is an alarm. `likely-grader`: or else the items grew harder. */
  cause: "grader" | "likely-grader" | "traffic" | "both" | "unknown" | null;
  /** Versions, the baseline first, or windows in time order. */
  periods: Period[];
  /** Across versions, every test. Over time, those that show a change. */
  changes: Change[];
}

export interface CheckDrift extends GraderDrift, Pick<GroupKey, "check" | "slice"> {
  findings: Finding[];
  labelSources: string[];
  /** Null without a policy for this check. */
  policy: PolicyStanding | null;
}

export interface Period {
  /** A version, or the date on which a window starts. */
  name: string;
  items: number;
  labelled: number;
  figures: Partial<Record<MeasureName, Interval>>;
  /** Against the baseline, for each later version. */
  ece?: Contrast;
  auroc?: Contrast;
  flips?: Flips;
}

export type MeasureName =
  /** With labels. `overconfidence` is the top answer's probability, less how often it is right. */
  | "agreement"
  | "missed"
  | "blocked"
  | "brier"
  | "overconfidence"
  | "badShare"
  /** Of the items beyond a line of the policy, those labelled the other way. */
  | "falsePass"
  | "falseFail"
  /** Without labels. Shares are under the policy's lines, or else by the grader's own answer. */
  | "score"
  | "confidence"
  | "passed"
  | "reviewed"
  | "failed"
  | "usualAnswer"
  | "flips"
  | "failures";

export interface Change {
  measure: MeasureName;
  /** `same` items are paired, `fresh` ones are not, and `policy` is against what it records. */
  on: "same" | "fresh" | "policy";
  /** The first and last of the `periods` that show it. */
  from: number;
  to: number;
  /** How many items those periods bring to the test. */
  items: number;
  before: number;
  after: number;
  difference: Interval;
  /** Beside a change on fresh items, the change on the same items at that time, if enough show it. */
  onSameItems: Interval | null;
  /** Adjusted for every other test in the run and, over time, for every look. */
  pValue: number;
  /** `none`: it may be chance, or is too small to matter. */
  outcome: "worse" | "better" | "moved" | "none";
  alarm: boolean;
}

/** Something seen outright, with no test. */
export interface Finding {
  code:
    | "vanished"
    | "alias"
    | "new-version"
    | "not-pinned"
    | "labels-unusable"
    | "flips-unexplained";
  alarm: boolean;
  message: string;
}

/** Decisions that differ on the same items. */
export interface Flips extends ItemList<PairedItem> {
  /** The items that both versions answered. */
  among: number;
  /** The share that a plain re-run flips, where repeats show it. */
  rerun: number | null;
}

export interface PolicyStanding {
  /** On the latest version's labels; over time, on those since the change. */
  lines: (LineEvidence & { side: Side; line: number; target: number })[];
  /** The share of bad items that the policy was drawn for, and the share in those labels. */
  badShare: { policy: Interval | null; now: Interval | null };
  /** The band that those labels certify, given unless every line holds. */
  band: Band | null;
}
