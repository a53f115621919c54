import * as z from "zod/mini";
import { type DeterministicCheck, type GradedCheck, POLICY_FORMAT } from "../model/policy.js";
import { NUMBER_FORMS } from "../model/scale.js";

const line = z.nullable(z.number());
const pin = z.optional(z.nullable(z.string().check(z.minLength(1))));
const share = z.number().check(z.gte(0), z.lte(1));
const amount = z.number().check(z.gte(0));
const names = z.array(z.string());
const estimate = z.nullable(
  z
    .strictObject({ value: share, low: share, high: share })
    .check(z.refine(({ value, low, high }) => low <= value && value <= high)),
);

const side = z.optional(
  z.strictObject({
    status: z.enum(["certified", "provisional", "none"]),
    line,
    items: amount,
    errors: amount,
    bound: z.nullable(share),
  }),
);

const scale = z.strictObject({
  kind: z.enum(["binary", "ordinal", "categorical", "top-label", "verdict", "rating"]),
  classes: names,
  ordered: z.boolean(),
  passing: z.nullable(names),
  rankedByConfidence: z.boolean(),
  passFrom: z.optional(z.number()),
});

const readAs = z.strictObject({
  numbers: z.optional(z.enum(NUMBER_FORMS)),
  confidenceIs: z.optional(z.enum(["probability", "concentration"])),
  probabilityIs: z.optional(z.enum(["yes", "predicted"])),
  positive: z.optional(z.string()),
});

const targets = z.strictObject({
  maxFalsePass: share,
  maxFalseFail: share,
  maxMissed: share,
  confidenceLevel: share,
  costFalsePass: amount,
  costFalseFail: amount,
});

const evidence = z.strictObject({
  items: amount,
  labelled: amount,
  labelSources: names,
  badShare: estimate,
  missed: estimate,
  fail: side,
  pass: side,
  accept: side,
});

export const gradedCheck = z.strictObject({
  failBelow: line,
  passAt: line,
  acceptAt: z.optional(line),
  provisional: z.optional(z.array(z.enum(["fail", "pass", "accept"]))),
  grader: pin,
  version: pin,
  rubric: pin,
  fingerprint: pin,
  scale: z.optional(scale),
  ratings: z.optional(z.tuple([z.number(), z.number()])),
  readAs: z.optional(readAs),
  targets: z.optional(targets),
  evidence: z.optional(evidence),
}) satisfies z.ZodMiniType<GradedCheck>;

export const deterministicCheck = z.strictObject({
  type: z.literal("deterministic"),
  pass: z.optional(z.enum(["yes", "no"])),
}) satisfies z.ZodMiniType<DeterministicCheck>;

/** A whole policy, whose checks each match `check`. */
export function policyOf(check: z.ZodMiniType) {
  return z.strictObject({
    $schema: z.optional(z.string()),
    format: z.literal(POLICY_FORMAT),
    checks: z.record(z.string(), check),
  });
}

/** The content of schemas/policy.schema.json. */
export function publishedSchema(): object {
  const schema = z.toJSONSchema(policyOf(z.union([gradedCheck, deterministicCheck])));
  return { ...schema, title: "Calibrant policy" };
}
