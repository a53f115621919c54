import type { Estimate, Interval } from "../../stats/estimate.js";
import { normalQuantile } from "../../stats/normal.js";
import { PairedScore } from "../../stats/paired-score.js";
import { type Sample, sumsOf } from "../../stats/sample.js";
import { reaches } from "../pairing/size.js";
import type { CheckComparison, Ruling } from "./types.js";

export type Margins = CheckComparison["margins"];

/** Behind a one-sided 95% bound. */
export const Z_BOUND = normalQuantile(0.95);

/** The candidate's values minus the baseline's. `missed` is null where nothing says what passes. */
export interface Differences {
  agreement: Sample;
  missed: Sample | null;
}

/** Null where no item takes part. */
export function boundsOf(differences: Sample | null): Interval | null {
  if (differences === null || sumsOf(differences).units === 0) return null;
  return new PairedScore(differences).interval(Z_BOUND, true);
}

/** A switch that blocks this much more of the good items is for a person to decide. */
const MOST_BLOCKED = 0.5;

export function onAgreement({ low, high }: Interval, margins: Margins): Ruling["verdict"] {
  if (low >= -margins.agreement) return "switch";
  return high < 0 ? "keep" : "inconclusive";
}

export function onMissed({ value, low, high }: Interval, margins: Margins): Ruling["verdict"] {
  if (low > 0 && reaches(value, margins.agreement)) return "keep";
  return high <= margins.missed ? "switch" : "inconclusive";
}

/** Where nearly all labelled items are bad, a grader that fails everything passes both tests. */
export function blocksFarMore(blocked: Estimate): boolean {
  return blocked.value !== null && blocked.low > 0 && blocked.value >= MOST_BLOCKED;
}

/** @param missed Undefined where nothing says what passes; null where no labelled item is bad. */
export function rule(
  agreement: Interval,
  missed: Interval | null | undefined,
  margins: Margins,
): Omit<Ruling, "labelsNeeded"> {
  const agrees = onAgreement(agreement, margins);
  const unmeasured = missed === undefined ? "switch" : "inconclusive";
  const catches = missed ? onMissed(missed, margins) : unmeasured;
  if (catches === "keep") return { verdict: "keep", grounds: "misses-more" };
  if (agrees === "keep") return { verdict: "keep", grounds: "agrees-less" };
  if (agrees !== "switch") return { verdict: "inconclusive", grounds: "too-few-labels" };
  if (catches !== "switch") return { verdict: "inconclusive", grounds: "too-few-bad" };
  return { verdict: "switch", grounds: agreement.low > 0 ? "better" : "within-margins" };
}
