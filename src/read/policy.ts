import { readFileSync } from "node:fs";
import * as z from "zod/mini";
import { InputError, quote, quoteList } from "../model/errors.js";
import { type GradedCheck, isGraded, POLICY_FORMAT, type Policy } from "../model/policy.js";
import { deterministicCheck, gradedCheck, policyOf } from "./policy-schema.js";

const REWRITE = "Correct it, or write the policy with `calibrant thresholds`.";

/** A policy from its file's path, or given as an object, checked in full. */
export function loadPolicy(source: string | Policy): Policy {
  const place = typeof source === "string" ? source : "policy";
  const value: unknown = typeof source === "string" ? readJson(source) : source;
  requireFormat(value, place);
  requireShape(policyOf(z.unknown()), value, "The policy", place);
  const { checks } = value as Policy;
  if (Object.keys(checks).length === 0) {
    throw new InputError("The policy has no checks.", REWRITE, place);
  }
  // One at a time: a union's errors are vague, and a record skips the name `__proto__`.
  for (const [name, check] of Object.entries(checks)) {
    const subject = `Check ${quote(name)}`;
    const typed = typeof check === "object" && check !== null && "type" in check;
    requireShape(typed ? deterministicCheck : gradedCheck, check, subject, place);
    const fault = isGraded(check) ? faultIn(check) : null;
    if (fault !== null) throw new InputError(`${subject} ${fault}.`, REWRITE, place);
  }
  return { format: POLICY_FORMAT, checks };
}

function readJson(path: string): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ENOENT") {
      throw new InputError(`This cannot be read as a policy (${message}).`, REWRITE, path);
    }
    const remedy = "Write one with `calibrant thresholds`, or name yours with --policy.";
    throw new InputError("There is no such policy file.", remedy, path);
  }
}

function requireFormat(value: unknown, place: string): void {
  const format = (value as Partial<Policy> | null)?.format as unknown;
  if (format === POLICY_FORMAT) return;
  if (typeof format === "number" && format > POLICY_FORMAT) {
    const problem = `The policy has format ${format}, and this release reads format ${POLICY_FORMAT}.`;
    throw new InputError(problem, "Upgrade Calibrant.", place);
  }
  throw new InputError(
    `This is not a policy: it lacks "format": ${POLICY_FORMAT}.`,
    REWRITE,
    place,
  );
}

function requireShape(schema: z.ZodMiniType, value: unknown, subject: string, place: string): void {
  const issues = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  // A misspelt key also shows as a missing one, and is the better clue.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue) throw new InputError(`${subject} ${describe(issue)}.`, REWRITE, place);
}

function describe(issue: z.core.$ZodIssue): string {
  const key = issue.path.join(".");
  if (issue.code === "unrecognized_keys") {
    return `has the unknown key ${quoteList(issue.keys)}${key && ` under ${key}`}`;
  }
  if (issue.input === undefined) {
    return `lacks ${key}${/^(failBelow|passAt)$/.test(key) ? " (null turns a line off)" : ""}`;
  }
  const found = key === "" ? `is ${quote(issue.input)}` : `has ${key} ${quote(issue.input)}`;
  if (issue.code === "invalid_value") return `${found}, not one of ${quoteList(issue.values)}`;
  if (issue.code !== "invalid_type") return `${found}, which is out of range`;
  return `${found}, which must be of type ${issue.expected}`;
}

function faultIn({ failBelow, passAt, scale }: GradedCheck): string | null {
  if (failBelow !== null && passAt !== null && failBelow > passAt) {
    return `has crossed lines: failBelow ${failBelow} is above passAt ${passAt}`;
  }
  const stray = scale?.passing?.find((name) => !scale.classes.includes(name));
  return stray === undefined ? null : `passes ${quote(stray)}, which is not among its classes`;
}
