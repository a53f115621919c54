import { quote } from "../model/errors.js";
import type { Rubric } from "../model/suite.js";
import { sumsToOne } from "../model/sums-to-one.js";
import { responseIn } from "../read/formats/jev.js";
import { type ReadAnswer, readAnswerObject } from "../read/formats/jev-answer.js";
import { objectOf, textOf } from "../read/formats/json.js";
import { type AnswerFields, type Check, RequestFailure, type Response } from "./grader.js";
import { distributionFields, usageOf } from "./response.js";

/** A rubric as Jev's API takes it. */
export type TypedQuestion = { instructions: string } & (
  | { type: "noul"; criteria?: { true?: string; false?: string } }
  | { type: "score"; criteria: [string, string, ...string[]] }
  | { type: "choice"; criteria: Record<string, string | null> }
);

export function typedQuestions(checks: Check[]): Record<string, TypedQuestion> {
  return Object.fromEntries(checks.map(({ name, rubric }) => [name, typedQuestion(rubric)]));
}

function typedQuestion({ type, question: instructions, classes }: Rubric): TypedQuestion {
  if (type === "score") {
    const levels = classes.map(({ name, description }) => description ?? name);
    return { type, instructions, criteria: levels as [string, string] };
  }
  if (type === "choice") {
    const options = classes.map(({ name, description }) => [name, description] as const);
    return { type, instructions, criteria: Object.fromEntries(options) };
  }
  const [no, yes] = classes.map(({ description }) => description ?? undefined);
  return { type, instructions, criteria: (yes ?? no) ? { true: yes, false: no } : undefined };
}

/**
 * Reads a response in the shape of Jev's, and holds each answer against what was asked.
 * @param bare Whether a choice or a score may come without probabilities.
 */
export function readTypedResponse(body: unknown, checks: Check[], bare: boolean): Response {
  const response = responseIn(objectOf(body));
  if (response === undefined)
    throw new RequestFailure(`the response has no answers: ${quote(body ?? "")}`);
  const given = new Map(Object.entries(objectOf(response.answers)));
  const answers = checks.map(({ name, rubric }) => {
    const answer = given.get(name);
    const read = readAnswerObject(bare && typeof answer === "number" ? { noul: answer } : answer);
    return fieldsOf(read, rubric, bare);
  });
  return { version: textOf(response.model) ?? null, ...usageOf(response.usage), answers };
}

function fieldsOf(read: ReadAnswer, rubric: Rubric, bare: boolean): AnswerFields {
  if (read.kind === "failure") return { error: read.reason };
  if (read.kind === "malformed") return { error: read.problem };
  if (read.kind === "binary") return rubric.type === "noul" ? read : misfit(rubric);

  const names = rubric.classes.map(({ name }) => name);
  const confidence = read.confidence ?? undefined;
  const ordered = read.kind === "ordinal" || read.kind === "rating";
  if (rubric.type !== (ordered ? "score" : "choice")) return misfit(rubric);
  if (read.kind === "rating" || read.kind === "verdict") {
    if (!bare) return { error: "the answer has no probabilities" };
    if (read.kind === "rating")
      return read.rating <= names.length - 1
        ? { kind: "rating", rating: read.rating }
        : misfit(rubric);
    const { kind, predicted } = read;
    return names.includes(predicted) ? { kind, predicted } : misfit(rubric);
  }

  const places = names.map((name, at) => ("options" in read ? read.options.indexOf(name) : at));
  if (read.probabilities.length !== names.length || places.includes(-1)) return misfit(rubric);
  const probabilities = places.map((at) => read.probabilities[at]!);
  const sum = probabilities.reduce((total, one) => total + one, 0);
  if (!sumsToOne(sum, names.length)) return { error: `the probabilities sum to ${sum.toFixed(2)}` };
  const predicted = "predicted" in read ? (read.predicted ?? undefined) : undefined;
  return { ...distributionFields(rubric, probabilities), predicted, confidence };
}

function misfit({ type }: Rubric): AnswerFields {
  return { error: `the answer does not fit the ${type} that was asked` };
}
