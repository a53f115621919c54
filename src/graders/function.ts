import { InputError } from "../model/errors.js";
import { objectOf, textOf } from "../read/formats/json.js";
import { type Grader, RequestFailure } from "./grader.js";
import { hider } from "./secrets.js";
import { readTypedResponse, type TypedQuestion, typedQuestions } from "./system-one.js";

/** What a grader of your own is asked: Jev's request, with the item's name. */
export interface GraderRequest {
  item: string;
  state: unknown;
  model: string | undefined;
  questions: Record<string, TypedQuestion>;
}

/** What it replies: Jev's response. A bare number stands for a noul's P(yes). */
export interface GraderReply {
  /** The version that answered. */
  model?: string | undefined;
  answers: Record<string, object | number | null | undefined>;
  usage?: { input_tokens?: number; output_tokens?: number } | undefined;
}

/** `signal` aborts at the time-out, or when the run stops. */
export type GraderFunction = (
  request: GraderRequest,
  signal: AbortSignal,
) => GraderReply | Promise<GraderReply>;

/** A grader of the user's own. Where its reply names no version, `model` is taken to be exact. */
export function functionGrader(
  answer: (request: GraderRequest, signal: AbortSignal) => unknown,
  model: string | undefined,
): Grader {
  const hide = hider(undefined);
  return {
    takesAllChecks: true,
    async ask({ item, state, checks }, signal) {
      let reply: unknown;
      try {
        reply = hide(
          await answer({ item, state, model, questions: typedQuestions(checks) }, signal),
        );
      } catch (error) {
        if (error instanceof InputError) throw error;
        throw new RequestFailure(hide(error instanceof Error ? error.message : String(error)));
      }
      const error = textOf(objectOf(reply).error);
      if (error !== undefined) throw new RequestFailure(error);
      const response = readTypedResponse(reply, checks, true);
      return { ...response, version: response.version ?? model ?? null };
    },
  };
}
