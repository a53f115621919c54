import type { Kind } from "../model/scale.js";
import type { Rubric } from "../model/suite.js";

/** A judged check of the suite. */
export interface Check {
  name: string;
  rubric: Rubric;
  fingerprint: string;
  pass: string[] | null;
}

/** One request. It holds no label, so none can be sent. */
export interface Question {
  item: string;
  state: unknown;
  checks: Check[];
}

/** The standard fields of one answer, or the `error` that stands in its place. */
export interface AnswerFields {
  kind?: Kind | null;
  probability?: number;
  probabilities?: Record<string, number>;
  levels?: string[];
  options?: string[];
  predicted?: string;
  rating?: number;
  confidence?: number;
  /** From logprobs: the share of the model's probability that fell on any option. */
  coverage?: number;
  /** From logprobs: some option was not listed, and was given the most it can have had. */
  option_absent?: boolean;
  error?: string;
}

export interface Usage {
  inputTokens: number | null;
  outputTokens: number | null;
}

export interface Response extends Usage {
  /** The version that answered. */
  version: string | null;
  /** One for each check asked, in order. */
  answers: AnswerFields[];
}

export interface Grader {
  /** Whether one request takes all of an item's checks. */
  takesAllChecks: boolean;
  /** One try. Rejects with `RequestFailure`, or with `InputError` if no request can succeed. */
  ask(question: Question, signal: AbortSignal): Promise<Response>;
}

/** A request that gave no answers. Its message holds no secret. */
export class RequestFailure extends Error {
  /** @param retryAfterMs The delay that the server asked for. */
  constructor(
    message: string,
    readonly worthRetrying = false,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}
