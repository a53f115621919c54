import type { JsonObject } from "./format.js";
import { isObject, objectOf, objectsOf } from "./json.js";

export interface Alternative {
  token: string;
  /** NaN where the server gave no measurement. */
  probability: number;
}

/** A token of the reply, with what else might have stood there. */
export interface Position extends Alternative {
  alternatives: Alternative[];
}

export interface Reply {
  /** As the server gave it, without any thinking. Empty if it gave none. */
  text: string;
  positions: Position[];
  refused: boolean;
}

// OpenAI and vLLM write -9999 for "not in the top 20", and llama.cpp writes -3.4e38 for zero.
const SENTINEL = -9999;

/** The first reply in a chat completion, a streamed chunk, a legacy completion or a Response. */
export function replyOf(response: JsonObject): Reply {
  if (Array.isArray(response.output)) {
    const parts = objectsOf(response.output)
      .filter(({ type }) => type === "message")
      .flatMap(({ content }) => objectsOf(content));
    return {
      text: parts.map(({ text }) => stringOf(text)).join(""),
      positions: parts.flatMap(({ logprobs }) => objectsOf(logprobs).map(positionOf)),
      refused: parts.some(({ type }) => type === "refusal"),
    };
  }
  const choice = objectsOf(response.choices).find(({ index = 0 }) => index === 0) ?? {};
  const message = objectOf(choice.message ?? choice.delta);
  const logprobs = objectOf(choice.logprobs);
  return {
    text: stringOf(message.content ?? choice.text),
    positions: Array.isArray(logprobs.tokens)
      ? legacyPositions(logprobs, logprobs.tokens)
      : objectsOf(logprobs.content).map(positionOf),
    refused: stringOf(message.refusal) !== "",
  };
}

function positionOf(entry: JsonObject): Position {
  const alternatives = objectsOf(entry.top_logprobs ?? entry.top_probs).map(alternativeOf);
  return { ...alternativeOf(entry), alternatives };
}

function alternativeOf({ token, logprob, prob }: JsonObject): Alternative {
  const measured = typeof logprob === "number" && logprob > SENTINEL;
  const linear = typeof prob === "number" && prob > 0 ? prob : Number.NaN;
  return { token: stringOf(token), probability: measured ? Math.exp(logprob) : linear };
}

function legacyPositions(logprobs: JsonObject, tokens: unknown[]): Position[] {
  const at = (list: unknown, index: number): unknown => (Array.isArray(list) ? list[index] : null);
  return tokens.map((token, index) => {
    const top = at(logprobs.top_logprobs, index);
    return positionOf({
      token,
      logprob: at(logprobs.token_logprobs, index),
      top_logprobs: isObject(top)
        ? Object.entries(top).map(([other, logprob]) => ({ token: other, logprob }))
        : top,
    });
  });
}

function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}
