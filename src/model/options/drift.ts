import type { Policy } from "../policy.js";
import { type Given, oneOf, share, strictShare, text, withDefault } from "./option.js";
import { reportOptions } from "./report.js";
import type { PerCheck } from "./resolve.js";

/** What is too small to alarm about. Each can be set per check. */
export const toleranceOptions = {
  minChange: withDefault(share("the smallest estimated change that raises an alarm"), 0.03),
  rerunFlips: share("the share of decisions that a plain re-run flips, if no repeats show it"),
};

export const driftOptions = {
  window: oneOf(["day", "week", "month"], "watch over time, instead of across versions"),
  baseline: text("NAME", "what to compare against: a version or rubric; with --window, a date"),
  ...toleranceOptions,
  falseAlarm: withDefault(strictShare("the chance of any alarm on an unchanged grader"), 0.05),
  ...reportOptions,
};

/** Apart from the rest, since the library also takes a policy as an object. */
export const driftPolicyOption = {
  policy: text("FILE", "the policy whose lines and pinned versions to check"),
};

type Settings = Given<typeof driftOptions>;

export type DriftOptions = Settings & PerCheck<Settings> & { policy?: string | Policy | undefined };
