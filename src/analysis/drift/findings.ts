import type { Group } from "../../model/dataset.js";
import { quote } from "../../model/errors.js";
import type { GradedCheck } from "../../model/policy.js";
import type { LabelWeights } from "../sampling/types.js";
import type { Finding, Flips } from "./types.js";

/** A name such as `jev-latest`, which may stand for another model tomorrow. */
export function isAlias(version: string): boolean {
  return /(^|[^a-z])(latest|stable|preview|beta|default)$/i.test(version);
}

/** @param since For each group, when it first answered; left out across versions. */
export function versionFindings(groups: readonly Group[], since?: readonly string[]): Finding[] {
  const findings: Finding[] = [];
  const seen = new Set<string>();
  let last: string | undefined;
  groups.forEach(({ key: { version } }, at) => {
    if (version === null || seen.has(version)) return;
    const earlier = last;
    seen.add((last = version));
    if (earlier === undefined) return;
    const when = since ? ` since ${since[at]}` : "";
    if (isAlias(earlier)) {
      const message = `${quote(earlier)} is an alias, and answers${when} name the version ${quote(version)}.`;
      findings.push({ code: "alias", alarm: false, message });
    } else if (since) {
      const message = `Answers${when} come from version ${quote(version)}, in place of ${quote(earlier)}.`;
      findings.push({ code: "new-version", alarm: false, message });
    }
  });
  return findings;
}

export function pinFindings({ key }: Group, rule: GradedCheck | null): Finding[] {
  return (["version", "rubric"] as const).flatMap((field): Finding[] => {
    const pinned = rule?.[field] ?? null;
    if (pinned === null || pinned === key[field]) return [];
    const message = `The policy is for ${field} ${quote(pinned)}, so the gate sends the latest answers to review until the policy is written again.`;
    return [{ code: "not-pinned", alarm: false, message }];
  });
}

export function labelFindings(weights: readonly LabelWeights[]): Finding[] {
  const biased = weights.find(({ sampling }) => sampling.method === "biased");
  if (biased === undefined) return [];
  const message = `Some labels could not be used. ${biased.sampling.note}`;
  return [{ code: "labels-unusable", alarm: false, message }];
}

export function flipFindings({ total, among }: Flips): Finding[] {
  const message = `${total} of ${among} decisions flipped, and nothing shows whether a plain re-run flips as many. To find out, run 100 items twice through one version, or label them.`;
  return [{ code: "flips-unexplained", alarm: false, message }];
}

export function lateAudit(since: string): Finding {
  const message = `Labels since ${since} are not used yet, because much of the audit sample is still unlabelled. Label it with \`calibrant review\`.`;
  return { code: "labels-unusable", alarm: false, message };
}
