import type { Rubric } from "../model/suite.js";
import { objectOf } from "../read/formats/json.js";
import { type AnswerFields, RequestFailure, type Response, type Usage } from "./grader.js";

/** @param probabilities One for each of the rubric's classes, in its order. */
export function distributionFields(
  { type, classes }: Rubric,
  probabilities: number[],
): AnswerFields {
  if (type === "noul") return { kind: "binary", probability: probabilities[1] };
  const names = classes.map(({ name }) => name);
  return {
    kind: type === "score" ? "ordinal" : "categorical",
    probabilities: Object.fromEntries(names.map((name, at) => [name, probabilities[at]!])),
    [type === "score" ? "levels" : "options"]: names,
  };
}

export function usageOf(usage: unknown): Usage {
  const { input_tokens, prompt_tokens, output_tokens, completion_tokens } = objectOf(usage);
  return {
    inputTokens: tokenCount(input_tokens ?? prompt_tokens),
    outputTokens: tokenCount(output_tokens ?? completion_tokens),
  };
}

function tokenCount(value: unknown): number | null {
  return Number.isSafeInteger(value) && (value as number) >= 0 ? (value as number) : null;
}

/** A server's answers count only with the version that gave them. The alias is no stand-in. */
export function requireVersion(response: Response): Response {
  if (response.version !== null) return response;
  throw new RequestFailure("the response does not say which model answered");
}

/** A body as JSON or, if it is none, as the text that a message can quote. */
export function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
