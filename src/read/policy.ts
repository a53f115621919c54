import * as z from "zod/mini";
import { InputError, quote } from "../model/errors.js";
import { POLICY_FORMAT, type Policy } from "../model/policy.js";
import { checkFault } from "./policy-fault.js";
import { policyOf } from "./policy-schema.js";
import { shapeFault } from "./shape-fault.js";
import { loadStored, type StoredKind } from "./stored-file.js";

const POLICY: StoredKind = {
  noun: "policy",
  format: POLICY_FORMAT,
  ifFaulty: "Correct it, or write the policy with `calibrant thresholds`.",
  ifMissing: "Write one with `calibrant thresholds`, or name yours with --policy.",
};

/** A policy from its file's path, or given as an object, checked in full. */
export function loadPolicy(source: string | Policy): Policy {
  const { value, place } = loadStored(POLICY, source);
  const refuse = (subject: string, fault: string | null) => {
    if (fault !== null) throw new InputError(`${subject} ${fault}.`, POLICY.ifFaulty, place);
  };
  refuse("The policy", shapeFault(policyOf(z.unknown()), value));
  const { checks } = value as Policy;
  refuse("The policy", Object.keys(checks).length === 0 ? "has no checks" : null);
  // One at a time: a union's errors are vague, and a record skips the name `__proto__`.
  for (const [name, check] of Object.entries(checks))
    refuse(`Check ${quote(name)}`, checkFault(check));
  return { format: POLICY_FORMAT, checks };
}
