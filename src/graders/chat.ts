import { InputError, quote } from "../model/errors.js";
import type { Rubric } from "../model/suite.js";
import { objectOf, textOf } from "../read/formats/json.js";
import { logprobReader, YES_NO_WORDS } from "../read/formats/logprobs.js";
import { type Reply, replyOf } from "../read/formats/tokens.js";
import { answerCodes, chatMessages } from "./chat-prompt.js";
import type { Endpoint } from "./endpoint.js";
import { type AnswerFields, type Check, type Grader, RequestFailure } from "./grader.js";
import { connectionFailure, statusError } from "./http.js";
import { post } from "./post.js";
import { distributionFields, parseBody, requireVersion, usageOf } from "./response.js";
import { type Hide, hider } from "./secrets.js";
import type { GraderSettings } from "./settings.js";

/** A chat model behind OpenAI's API, whose logprobs give the distribution. */
export function chatGrader(endpoint: Endpoint, settings: GraderSettings, suite: Check[]): Grader {
  if (settings.model === undefined)
    throw new InputError("The grader has no model.", "Name one under `grader`, or with --model.");
  const hide = hider(endpoint.key);
  const readers = new Map(suite.map((check) => [check, answerReader(check, settings.topLogprobs)]));
  return {
    takesAllChecks: false,
    async ask({ state, checks }, signal) {
      const check = checks[0]!;
      const request = {
        model: settings.model,
        messages: chatMessages(state, check.rubric),
        logprobs: true,
        top_logprobs: settings.topLogprobs,
        max_completion_tokens: settings.maxTokens,
        reasoning_effort: settings.reasoningEffort,
        // Some servers give logprobs after temperature. At 0 those would all be certainties.
        temperature: 1,
      };
      const body = await complete(endpoint, request, signal, hide);
      const completion = objectOf(body);
      if (!Array.isArray(completion.choices))
        throw new RequestFailure(`the response is no chat completion: ${quote(body)}`);
      const answers = [readers.get(check)!(replyOf(completion))];
      const version = textOf(completion.model) ?? null;
      return requireVersion({ version, ...usageOf(completion.usage), answers });
    },
  };
}

async function complete(endpoint: Endpoint, request: object, signal: AbortSignal, hide: Hide) {
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (endpoint.key !== undefined) headers.authorization = `Bearer ${endpoint.key}`;
  const init = { headers, body: JSON.stringify(request), signal };
  const response = await post(`${endpoint.url}/chat/completions`, init).catch((error: unknown) => {
    throw connectionFailure(error, hide);
  });
  const body = parseBody(response.text);
  if (response.status < 300) return hide(body);
  throw statusError({ ...response, body }, endpoint, hide);
}

function answerReader({ name, rubric }: Check, listed: number): (reply: Reply) => AnswerFields {
  if (rubric.classes.length > listed) {
    throw new InputError(
      `Check ${quote(name)} has ${rubric.classes.length} answers, but logprobs list only ${listed}.`,
      "Split the check, or use a grader that returns a whole distribution.",
    );
  }
  const read = logprobReader(spellingsOf(rubric));
  return (reply) => {
    const found = read(reply);
    if (typeof found === "string") return { error: found };
    const { probabilities, coverage, absent } = found;
    const fields = distributionFields(rubric, probabilities);
    return { ...fields, coverage, option_absent: absent.length > 0 };
  };
}

function spellingsOf(rubric: Rubric): string[][] {
  return rubric.type === "noul" ? YES_NO_WORDS : answerCodes(rubric).map((code) => [code]);
}
