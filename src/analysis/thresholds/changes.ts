import { isGraded, type Policy, type PolicyCheck, policyCheck } from "../../model/policy.js";
import type { PolicyChange, Term } from "./types.js";

/** What a rewrite changes about decisions or promises. New evidence alone is no change. */
export function changesBetween(earlier: Policy, later: Policy): PolicyChange[] {
  return Object.entries(later.checks).flatMap(([check, entry]): PolicyChange[] => {
    const before = policyCheck(earlier, check);
    if (before === undefined) return [{ check, added: true }];
    const was = termsOf(before);
    return Object.entries(termsOf(entry))
      .map(([key, to]) => ({ check, key, from: was[key] ?? null, to: to ?? null }))
      .filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to));
  });
}

function termsOf(check: PolicyCheck): Record<string, Term | undefined> {
  if (!isGraded(check)) return { type: check.type, pass: check.pass ?? "yes" };
  const { failBelow, passAt, acceptAt, provisional, grader, version, rubric, fingerprint } = check;
  return {
    type: check.scale?.kind,
    failBelow,
    passAt,
    acceptAt,
    provisional: provisional?.length ? provisional : null,
    grader,
    version,
    rubric,
    fingerprint,
    pass: check.scale?.passing,
    ...check.targets,
  };
}
