import type { ExportRow, JsonObject } from "./format.js";
import { readAnswerObject } from "./jev-answer.js";
import { objectOf, textOf } from "./json.js";
import { jevOr } from "./naming.js";

/** Assertions that a model scores. The rest are programs, which pass or fail. */
const JUDGED =
  /^(not-)?(.*-rubric|g-eval|factuality|model-graded-.*|.*-relevance|context-.*|similar.*|moderation|pi|classifier|trajectory:goal-success)$/;

/** How a failed call reads where promptfoo does not flag it: in CSV, and in older versions. */
const GRADER_ERROR =
  /^(\w+ )?API (call )?error|^Error\b|^Could not extract JSON|^No output|produced malformed response/;

export function isGraderError(reason: unknown): reason is string {
  return typeof reason === "string" && GRADER_ERROR.test(reason);
}

export function isJudged(assertion: JsonObject): boolean {
  return JUDGED.test(textOf(assertion.type) ?? "");
}

/** An assertion's type and value, which name its check where it has no `metric`. */
export function describeAssertion({ type, value }: JsonObject): string {
  const name = textOf(type) ?? "assertion";
  if (value === undefined) return name;
  return `${name}: ${textOf(value) ?? JSON.stringify(value)}`;
}

/** One assertion's result: who graded it, and their answer or failure. */
export function assertionRow(component: JsonObject, testProvider: unknown): ExportRow {
  const assertion = objectOf(component.assertion);
  const { graderError, typesafe } = objectOf(component.metadata);
  const { model, answer } = objectOf(typesafe);
  const judged = isJudged(assertion);
  const provider = judged ? (assertion.provider ?? testProvider) : undefined;
  const providerId = textOf(provider) ?? textOf(objectOf(provider).id);
  const { score, reason } = component;
  const version = textOf(model);
  const row = { grader: jevOr(version ?? providerId, providerId), version, score, assertion };

  if (graderError === true || (judged && score === 0 && isGraderError(reason)))
    return { ...row, error: textOf(reason) ?? "grader error" };
  if (answer !== undefined)
    return {
      ...row,
      ...(String(assertion.type).startsWith("not-") ? negated(answer) : { answer }),
    };
  if (!judged) return { ...row, predicted: verdictOf(component.pass) };
  return { ...row, [isProbability(assertion, provider) ? "probability" : "rating"]: score };
}

export function verdictOf(pass: unknown): string | undefined {
  return typeof pass === "boolean" ? (pass ? "pass" : "fail") : undefined;
}

/** Under `not-`, the answer is stored as given, and yes or a high level is the bad outcome. */
function negated(answer: unknown): ExportRow {
  const read = readAnswerObject(answer);
  if (read.kind !== "ordinal") return { answer, pass: "no" };
  const { probabilities, levels, confidence } = read;
  return { probabilities: probabilities.toReversed(), levels: levels.toReversed(), confidence };
}

/** An ordinary model only writes a number. A classifier or a decision model measures one. */
function isProbability({ type, value }: JsonObject, provider: unknown): boolean {
  if (String(type).endsWith("classifier")) return value !== undefined;
  const { id = provider, config } = objectOf(provider);
  return /:decisions?\b/.test(textOf(id) ?? "") && objectOf(config).levels === undefined;
}
