import { quote } from "../model/errors.js";
import { type GradedCheck, isGraded, type PolicyCheck } from "../model/policy.js";
import { deterministicCheck, gradedCheck } from "./policy-schema.js";
import { shapeFault } from "./shape-fault.js";

/** What is wrong with one check of a policy, to follow its name in a sentence. Null if nothing is. */
export function checkFault(check: PolicyCheck): string | null {
  const typed = typeof check === "object" && check !== null && "type" in check;
  const fault = shapeFault(typed ? deterministicCheck : gradedCheck, check);
  if (fault === null) return isGraded(check) ? linesFault(check) : null;
  return /^lacks (failBelow|passAt)$/.test(fault) ? `${fault} (null turns a line off)` : fault;
}

function linesFault({ failBelow, passAt, scale }: GradedCheck): string | null {
  if (failBelow !== null && passAt !== null && failBelow > passAt) {
    return `has crossed lines: failBelow ${failBelow} is above passAt ${passAt}`;
  }
  const stray = scale?.passing?.find((name) => !scale.classes.includes(name));
  return stray === undefined ? null : `passes ${quote(stray)}, which is not among its classes`;
}
