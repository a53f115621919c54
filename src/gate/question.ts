import { questionChanged } from "../model/decide.js";
import type { GradedCheck } from "../model/policy.js";
import type { Scale } from "../model/scale.js";
import { fingerprint, type Rubric } from "../model/suite.js";
import type { Choice } from "./queue.js";

const OUTCOMES: Choice[] = [
  { label: "pass", description: null, passes: true },
  { label: "fail", description: null, passes: false },
];

/**
 * What a reviewer may answer. After an edit, the policy no longer knows which answers pass, so the
 * reviewer is asked for the outcome itself.
 *
 * @param read The scale of the answers, for a policy that pins none.
 */
export function choicesFor(rule: GradedCheck, rubric: Rubric | null, read: Scale | null): Choice[] {
  const scale = rule.scale ?? read;
  if (!scale?.passing || questionChanged(rule, rubric && fingerprint(rubric))) return OUTCOMES;
  const { classes, passing } = scale;
  if (passing.length === 0 || passing.length === classes.length) return OUTCOMES;
  const choices = classes.map((label) => ({
    label,
    description: rubric?.classes.find(({ name }) => name === label)?.description ?? null,
    passes: passing.includes(label),
  }));
  // People say "yes or no", though the scale runs from no to yes.
  return classes.join() === "no,yes" ? choices.reverse() : choices;
}
