// The entry `calibrant/decide`. It imports nothing of Node's, so that it also runs in a browser.
import { type AnswerFields, scoreRow } from "./gate/score-row.js";
import { type CheckDecision, type Decision, decideCheck, worstOf } from "./model/decide.js";
import { InputError, quote, quoteList } from "./model/errors.js";
import { POLICY_FORMAT, type Policy, type PolicyCheck, policyCheck } from "./model/policy.js";
import { textOf } from "./read/fields/words.js";
import { isObject } from "./read/formats/json.js";
import { checkFault } from "./read/policy-fault.js";

export type { CheckDecision, Decision, Policy };

/** One answer about the item. The policy's pins are held against `grader`, `version` and `rubric`. */
export interface AnswerRow extends AnswerFields {
  item?: string | number | null | undefined;
  /** By default `default`, as in a file without that column. */
  check?: string | undefined;
  grader?: string | null | undefined;
  version?: string | null | undefined;
  rubric?: string | null | undefined;
}

export interface ItemDecision {
  item: string | null;
  decision: Decision;
  /** The policy's checks, then any others that were answered. */
  checks: CheckDecision[];
}

/**
 * Decides one item from its answers, as `gate` does, but with no files, labels or audit. An answer
 * that is missing, malformed or not what the policy pins gives `review`.
 *
 * @example
 * const policy = { format: 1, checks: { scope: { failBelow: 0.2, passAt: 0.9 } } } as const;
 * decide(policy, [{ check: "scope", probability: 0.95 }]).decision; // "pass"
 */
export function decide(policy: Policy, answers: AnswerRow | readonly AnswerRow[]): ItemDecision {
  if (!soundPolicies.has(policy)) requireSound(policy);
  const rows = [answers ?? []].flat();
  if (rows.some((row) => !isObject(row)))
    throw new InputError(`The answers are ${quote(rows)}.`, "Give each as an object.");
  const items = [...new Set(rows.flatMap(({ item }) => stated(item) ?? []))];
  if (items.length > 1) {
    throw new InputError(
      `The answers are about ${quoteList(items)}.`,
      "Decide one item at a time.",
    );
  }
  const checkOf = (row: AnswerRow) => stated(row.check) ?? "default";
  const names = new Set([...Object.keys(policy.checks), ...rows.map(checkOf).sort()]);
  const checks = [...names].map((check) => {
    const rule = policyCheck(policy, check);
    if (rule === undefined) return decideCheck(check, rule, [], null);
    const scored = rows
      .filter((row) => checkOf(row) === check)
      .map((row) => ({
        ...scoreRow(rule, row),
        grader: stated(row.grader),
        version: stated(row.version),
        rubric: stated(row.rubric),
      }));
    return decideCheck(check, rule, scored, null);
  });
  return { item: items[0] ?? null, decision: worstOf(checks), checks };
}

/** So that a policy is examined once, however many items it decides. */
const soundPolicies = new WeakSet<Policy>();

function requireSound(policy: Policy): void {
  const refuse = (problem: string) => {
    throw new InputError(problem, "Give the parsed file that `calibrant thresholds` wrote.");
  };
  const format: unknown = policy?.format;
  if (format !== POLICY_FORMAT)
    refuse(`The policy's format is ${quote(format)}, not ${String(POLICY_FORMAT)}.`);
  if (!isObject(policy.checks)) refuse("The policy has no checks.");
  for (const [name, rule] of Object.entries<PolicyCheck>(policy.checks)) {
    const fault = checkFault(rule);
    if (fault !== null) refuse(`Check ${quote(name)} ${fault}.`);
  }
  soundPolicies.add(policy);
}

function stated(value: unknown): string | null {
  return textOf(value) || null;
}
