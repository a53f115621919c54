import type { Group } from "../model/dataset.js";
import { InputError, quote, quoteList } from "../model/errors.js";
import { type GradedCheck, isGraded, type Policy, type PolicyCheck } from "../model/policy.js";
import type { Scale } from "../model/scale.js";

/** A line that says "trust this answer" never says "pass". */
export function requirePassLines({ checks }: Policy): void {
  for (const [name, rule] of Object.entries(checks)) {
    if (!isGraded(rule) || (rule.scale?.passing !== null && (rule.acceptAt ?? null) === null))
      continue;
    throw new InputError(
      `The policy does not say which answers of check ${quote(name)} pass.`,
      "Run `calibrant thresholds` again with --pass, or with `pass` under that check in the config file.",
    );
  }
}

/** Why a group's scores cannot be held against the policy's lines, or null if they can. */
export function misfitOf(group: Group, rule: PolicyCheck): string | null {
  const { scale } = group;
  if (!isGraded(rule)) {
    const plain = scale.kind === "verdict" && scale.passing !== null;
    return plain ? null : "A deterministic check must say pass or fail.";
  }
  if (group.answers.score.every(Number.isNaN)) return null;
  if (rule.scale === undefined) return unpinnedMisfit(group, rule);
  const [read, pinned] = [kindInWords(scale), kindInWords(rule.scale)];
  return read === pinned ? null : `The answer is of kind ${read}, and the policy is for ${pinned}.`;
}

/** Lines written by hand say nothing of the scale, so what they cannot have meant is refused. */
function unpinnedMisfit(
  { key, scale, answers }: Group,
  { failBelow, passAt }: GradedCheck,
): string | null {
  const check = `check ${quote(key.check)}`;
  if (scale.passing === null && scale.kind !== "rating") {
    throw new InputError(
      `Nothing says which answers of ${check} pass.`,
      `Name them with --pass. They are ${quoteList(scale.classes)}.`,
    );
  }
  if (scale.rankedByConfidence)
    return "The only number is a confidence, which is no probability. See --confidence-is.";
  const lines = [failBelow, passAt].filter((line) => line !== null);
  const remedy = "Write the lines on the scale of the scores.";
  if (scale.kind !== "rating" && lines.some((line) => line < 0 || line > 1)) {
    throw new InputError(
      `The scores of ${check} run from 0 to 1, but its lines are ${quoteList(lines)}.`,
      remedy,
    );
  }
  if (passAt !== null && passAt < 1 && answers.score.some((score) => score > 1)) {
    throw new InputError(
      `The ratings of ${check} go above 1, but its pass line is ${passAt}.`,
      remedy,
    );
  }
  return null;
}

function kindInWords({ kind, rankedByConfidence }: Scale): string {
  return rankedByConfidence ? `${kind} with a confidence` : kind;
}
