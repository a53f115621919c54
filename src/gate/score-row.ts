import { quote } from "../model/errors.js";
import { isGraded, type PolicyCheck } from "../model/policy.js";
import { type Answer, NO, type Scale, YES } from "../model/scale.js";
import { scorer } from "../model/score.js";
import { sumsToOne } from "../model/sums-to-one.js";
import { keyOf, OUTCOMES, textOf, YES_NO } from "../read/fields/words.js";
import { readAnswerObject } from "../read/formats/jev-answer.js";
import { denoise } from "../stats/denoise.js";

/** What a grader said, in the standard input fields. */
export interface AnswerFields {
  /** P(yes); where the policy's kind is `top-label`, the probability of `predicted`. */
  probability?: number | null | undefined;
  /** By level or option, or as a list in the order of the policy's classes. */
  probabilities?: Readonly<Record<string, number>> | readonly number[] | null | undefined;
  predicted?: string | number | boolean | null | undefined;
  rating?: number | null | undefined;
  confidence?: number | null | undefined;
  /** A `noul`, `score` or `choice` object as Jev returns it, in place of the fields above. */
  answer?: unknown;
  /** Anything here marks a grader failure. */
  error?: unknown;
}

interface Scored {
  score: number | null;
  misfit: string | null;
}

const YES_PASSES: Scale = {
  kind: "binary",
  classes: ["no", "yes"],
  ordered: true,
  passing: ["yes"],
  rankedByConfidence: false,
};

/** One typed answer's score on the policy's scale. Without a scale, only P(yes) has one. */
export function scoreRow(rule: PolicyCheck, row: AnswerFields): Scored {
  const fields = absent(row.answer) ? row : fieldsOf(row.answer);
  const { probability, probabilities, predicted, rating, confidence } = fields;
  const empty = [probability, probabilities, predicted, rating, confidence].every(absent);
  if (row.error || empty) return { score: null, misfit: null };
  const scale = isGraded(rule) ? (rule.scale ?? YES_PASSES) : programScale(rule.pass, fields);
  if (scale.passing === null && scale.kind !== "rating")
    return {
      score: null,
      misfit: "Nothing says which answers pass. Write the policy with --pass.",
    };
  const answer = answerOn(scale, fields);
  if (answer !== null) return { score: scorer(scale)(answer), misfit: null };
  const given = quote({ probability, probabilities, predicted, rating, confidence });
  return {
    score: null,
    misfit: `${given} is not the ${scale.kind} answer that the policy expects.`,
  };
}

function programScale(pass = "yes", { predicted }: AnswerFields): Scale {
  return { ...YES_PASSES, kind: absent(predicted) ? "binary" : "verdict", passing: [pass] };
}

function fieldsOf(answer: unknown): AnswerFields {
  const read = readAnswerObject(answer);
  if (read.kind === "failure" || read.kind === "malformed") return {};
  if (read.kind !== "ordinal" && read.kind !== "categorical") return read;
  const names = read.kind === "ordinal" ? read.levels : read.options;
  if (read.kind === "ordinal" && names[0] === "0") return { probabilities: read.probabilities };
  return {
    probabilities: Object.fromEntries(names.map((name, at) => [name, read.probabilities[at]!])),
  };
}

function answerOn(scale: Scale, fields: AnswerFields): Answer | null {
  const predicted = classOf(scale, fields.predicted);
  const plain = (value: number | null) =>
    value === null ? null : { predicted, value, distribution: null };
  switch (scale.kind) {
    case "binary":
      // Beside a no, the number could be the probability of either answer.
      return absent(fields.predicted) || predicted === YES ? plain(unit(fields.probability)) : null;
    case "top-label":
      return predicted < 0 ? null : plain(unit(fields.probability));
    case "verdict":
      return predicted < 0 ? null : plain(scale.rankedByConfidence ? unit(fields.confidence) : 1);
    case "rating":
      return plain(Number.isFinite(fields.rating) ? fields.rating! : null);
    case "ordinal":
    case "categorical": {
      const distribution = distributionOn(scale, fields.probabilities ?? []);
      return distribution && { predicted, value: Math.max(...distribution), distribution };
    }
  }
}

function distributionOn(scale: Scale, given: NonNullable<AnswerFields["probabilities"]>) {
  const entries = Object.entries(given);
  const byClass = new Map(
    entries.map(([name, value], at) => [Array.isArray(given) ? at : classOf(scale, name), value]),
  );
  const values = scale.classes.map((_, at) => unit(byClass.get(at)) ?? Number.NaN);
  const sum = denoise(values.reduce((a, b) => a + b, 0));
  const whole = entries.length === values.length && sumsToOne(sum, values.length);
  return whole ? values.map((value) => value / sum) : null;
}

/** The class that a word names, or -1. For yes and no, `pass` and `fail` name the outcome. */
function classOf({ classes, passing }: Scale, word: unknown): number {
  const key = keyOf(textOf(word));
  const named = classes.findIndex((name) => keyOf(name) === key);
  if (named >= 0 || classes.join() !== YES_PASSES.classes.join()) return named;
  const outcome = OUTCOMES.get(key);
  if (outcome === undefined) return YES_NO.get(key) ?? -1;
  return (outcome === YES) === (passing?.[0] !== "no") ? YES : NO;
}

function unit(value: unknown): number | null {
  const number = typeof value === "number" ? denoise(value) : Number.NaN;
  return number >= 0 && number <= 1 ? number : null;
}

function absent(value: unknown): boolean {
  return value === undefined || value === null || value === "";
}
