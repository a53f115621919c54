import { denoise } from "../stats/denoise.js";
import { quote } from "./errors.js";
import { mapNamedIn } from "./map-version.js";
import { type GradedCheck, isFingerprint, isGraded, type PolicyCheck } from "./policy.js";

export type Decision = "pass" | "review" | "fail";

/** Why a check was decided as it was. Codes are stable. */
export type Reason =
  | "score"
  | "deterministic"
  | "label"
  | "band"
  | "failure"
  | "missing"
  | "left-out"
  | "not-in-policy"
  | "other-grader"
  | "other-version"
  | "other-rubric"
  | "other-kind";

export interface CheckDecision {
  check: string;
  decision: Decision;
  reason: Reason;
  /** The reason as a sentence. */
  why: string;
  /** Of the answer that decided; null if there is none. */
  score: number | null;
  /** A line that the labels have not certified made the decision. */
  provisional: boolean;
}

/** One answer, as a decision sees it. What it does not state is null. */
export interface ScoredAnswer {
  /** Null for a grader failure. */
  score: number | null;
  grader: string | null;
  version: string | null;
  rubric: string | null;
  /** Why the answer cannot be held against the lines, as a sentence. */
  misfit: string | null;
}

type Finding = Pick<CheckDecision, "decision" | "reason" | "why"> & { provisional?: boolean };

const SEVERITY = { pass: 0, review: 1, fail: 2 };

/** Any fail fails, and any review needs review. Nothing at all is no pass. */
export function worstOf(parts: readonly { decision: Decision }[]): Decision {
  if (parts.some(({ decision }) => decision === "fail")) return "fail";
  return parts.length > 0 && parts.every(({ decision }) => decision === "pass") ? "pass" : "review";
}

/**
 * Decides one check of one item. Of several answers the worst counts, so that asking the grader
 * again never turns into a pass.
 *
 * @param fingerprint Of the check's question as it is written now, if that is known.
 */
export function decideCheck(
  check: string,
  rule: PolicyCheck | undefined,
  answers: readonly ScoredAnswer[],
  fingerprint: string | null,
): CheckDecision {
  const decided = (finding: Finding, score: number | null): CheckDecision => {
    const { decision, reason, why, provisional = false } = finding;
    return { check, decision, reason, why, score, provisional };
  };
  if (rule === undefined)
    return decided(review("not-in-policy", "The policy has no lines for this check."), null);
  const each = answers.map((answer) => decided(judge(rule, answer, fingerprint), answer.score));
  const worst = each.sort(worstFirst)[0];
  if (worst === undefined) return decided(review("missing", "There is no answer."), null);
  if (each.length === 1) return worst;
  return { ...worst, why: `${worst.why} That is the worst of ${each.length} answers.` };
}

/** Whether the question was edited after the lines were drawn. */
export function questionChanged(rule: GradedCheck, fingerprint: string | null): boolean {
  return Boolean(fingerprint && rule.fingerprint && fingerprint !== rule.fingerprint);
}

function worstFirst(a: CheckDecision, b: CheckDecision): number {
  const lower = (a.score ?? -Number.MAX_VALUE) - (b.score ?? -Number.MAX_VALUE);
  return SEVERITY[b.decision] - SEVERITY[a.decision] || lower || (a.why < b.why ? -1 : 1);
}

function judge(rule: PolicyCheck, answer: ScoredAnswer, fingerprint: string | null): Finding {
  const { score, misfit } = answer;
  if (misfit !== null) return review("other-kind", misfit);
  if (score === null) return review("failure", "The grader gave no usable answer.");
  if (isGraded(rule)) {
    const unfit = brokenPin(rule, answer, fingerprint) ?? offScale(rule, score);
    return unfit ?? byLines(rule, denoise(score));
  }
  if (score === 1) return { decision: "pass", reason: "deterministic", why: "It passed." };
  if (score === 0) return { decision: "fail", reason: "deterministic", why: "It failed." };
  return review("other-kind", `A deterministic check must pass or fail, but scored ${score}.`);
}

function brokenPin(rule: GradedCheck, answer: ScoredAnswer, fingerprint: string | null) {
  const differs = (field: "grader" | "version" | "rubric", pinned: string | null) => {
    const name = (value: string | null) =>
      value === null ? `no ${field}` : `${field} ${quote(value)}`;
    return review(
      `other-${field}`,
      `The answer states ${name(answer[field])}, and the policy is for ${name(pinned)}.`,
    );
  };
  for (const field of ["grader", "version", "rubric"] as const) {
    const pinned = rule[field] ?? null;
    if (pinned !== null && pinned !== answer[field]) return differs(field, pinned);
  }
  // Recalibrated scores mean something else, even to lines that pin no version.
  if (!rule.version && mapNamedIn(answer.version) !== null) return differs("version", null);
  if (isFingerprint(answer.rubric) && questionChanged(rule, answer.rubric))
    return differs("rubric", rule.fingerprint!);
  if (!questionChanged(rule, fingerprint)) return null;
  return review("other-rubric", "The check's rubric was edited after the policy was written.");
}

/** Raw scores may stray a little past those seen, but a 95 among ratings of 1 to 5 is no rating. */
function offScale({ ratings }: GradedCheck, score: number): Finding | null {
  if (ratings === undefined) return null;
  const [low, high] = ratings;
  const slack = (high - low) / 2;
  if (score >= low - slack && score <= high + slack) return null;
  return review("other-kind", `The rating ${score} is far outside the policy's ${low} to ${high}.`);
}

function byLines({ failBelow, passAt, provisional }: GradedCheck, score: number): Finding {
  const beyond = (decision: "pass" | "fail", place: string): Finding => {
    const unsure = provisional?.includes(decision) ?? false;
    const why = `The score ${score} ${place}${unsure ? ", which is provisional" : ""}.`;
    return { decision, reason: "score", why, provisional: unsure };
  };
  // By type, since 0 is a line too.
  const [low, high] = [failBelow, passAt].map((line) =>
    typeof line === "number" ? denoise(line) : undefined,
  );
  if (low !== undefined && score < low) return beyond("fail", `is below the fail line ${low}`);
  if (high === undefined)
    return review("band", `The score is ${score}, and there is no pass line.`);
  if (score >= high) return beyond("pass", `reaches the pass line ${high}`);
  return review("band", `The score ${score} is short of the pass line ${high}.`);
}

function review(reason: Reason, why: string): Finding {
  return { decision: "review", reason, why };
}
