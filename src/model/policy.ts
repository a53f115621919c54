import type { PinnedScale, ReadAs, Scale } from "./scale.js";

export const POLICY_FORMAT = 1;

/** The file of bands that the gate enforces. See docs/stored-files.md. */
export interface Policy {
  format: typeof POLICY_FORMAT;
  checks: Record<string, PolicyCheck>;
}

export type PolicyCheck = GradedCheck | DeterministicCheck;

/** A program's pass or fail, which goes through as it is. */
export interface DeterministicCheck {
  type: "deterministic";
  /** Where the program says yes or no, the one that passes. By default yes. */
  pass?: "yes" | "no" | undefined;
}

/** Only the two lines are required. A pin that is absent or null holds for any answer. */
export interface GradedCheck {
  /** Scores below this fail. Null: none do. */
  failBelow: number | null;
  /** Scores from this up pass. Null: none do. */
  passAt: number | null;
  /** Where nothing says what passes, the score from which an answer is trusted. Never a pass. */
  acceptAt?: number | null | undefined;
  /** The lines that the labels have not certified. */
  provisional?: Side[] | undefined;
  grader?: string | null | undefined;
  version?: string | null | undefined;
  /** As the answers state it. */
  rubric?: string | null | undefined;
  /** Of the check's question in the config file. */
  fingerprint?: string | null | undefined;
  /** How an answer becomes a score. */
  scale?: Scale | undefined;
  /** The lowest and highest rating behind the lines. One far outside them goes to review. */
  ratings?: [number, number] | undefined;
  /** How the calibrated answers were read. New ones are read alike, unless a flag says otherwise. */
  readAs?: ReadAs | undefined;
  targets?: BandTargets | undefined;
  evidence?: PolicyEvidence | undefined;
}

export type Side = "fail" | "pass" | "accept";

/** What a band must promise, and what its errors cost in reviews. */
export interface BandTargets {
  maxFalsePass: number;
  maxFalseFail: number;
  maxMissed: number;
  confidenceLevel: number;
  costFalsePass: number;
  costFalseFail: number;
}

export interface PolicyEvidence extends Partial<Record<Side, SideEvidence | undefined>> {
  items: number;
  labelled: number;
  labelSources: string[];
  /** The share of bad items in the labelled traffic. The promises hold for traffic like it. */
  badShare: { value: number; low: number; high: number } | null;
  /** The share of bad items that get past the certified pass line. */
  missed: { value: number; low: number; high: number } | null;
}

/** The labelled items beyond a line, the errors among them, and the error rate ruled out. */
export interface SideEvidence {
  status: "certified" | "provisional" | "none";
  line: number | null;
  items: number;
  errors: number;
  bound: number | null;
}

export function isGraded(check: PolicyCheck): check is GradedCheck {
  return !("type" in check && check.type === "deterministic");
}

export function hasLine({ failBelow, passAt }: GradedCheck): boolean {
  return failBelow !== null || passAt !== null;
}

/** Safe for a name such as `toString`. */
export function policyCheck({ checks }: Policy, name: string): PolicyCheck | undefined {
  return Object.hasOwn(checks, name) ? checks[name] : undefined;
}

/** The scales that the policy pins, for reading new answers as the calibrated ones were read. */
export function pinnedScales({ checks }: Policy): Map<string, PinnedScale> {
  return new Map(
    Object.entries(checks).flatMap(([name, check]) =>
      isGraded(check) && check.scale
        ? [[name, { ...check.scale, readAs: check.readAs }] as const]
        : [],
    ),
  );
}

/** Whether a rubric is named by the fingerprint of its question, as `calibrant grade` names it. */
export function isFingerprint(rubric: string | null | undefined): rubric is string {
  return /^r-[0-9a-f]{12}$/.test(rubric ?? "");
}
