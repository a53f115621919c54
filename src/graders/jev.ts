import { APIError, type JsonValue, TypeSafeClient } from "@typesafe-ai/sdk";
import type { Endpoint } from "./endpoint.js";
import type { Grader } from "./grader.js";
import { connectionFailure, statusError } from "./http.js";
import { post } from "./post.js";
import { requireVersion } from "./response.js";
import { hider } from "./secrets.js";
import { LONGEST_TIMER_MS } from "./sender.js";
import { readTypedResponse, typedQuestions } from "./system-one.js";

/** Jev, or a server that speaks its API. */
export function jevGrader(endpoint: Endpoint, model: string): Grader {
  const hide = hider(endpoint.key);
  // Time-outs and retries are ours, so that they keep to the rate and are alike for every grader.
  const client = new TypeSafeClient({
    // The SDK insists on a key, and would otherwise take one from the environment.
    apiKey: endpoint.key ?? "none",
    baseURL: endpoint.url.replace(/\/v1(\/systemone)?$/, ""),
    async fetch(url, init = {}) {
      const { text, ...head } = await post(url, init);
      return new Response(text || null, head);
    },
    logLevel: "off",
    retry: { maxRetries: 0 },
    timeout: LONGEST_TIMER_MS,
  });
  return {
    takesAllChecks: true,
    async ask({ state, checks }, signal) {
      const request = { model, state: state as JsonValue[], questions: typedQuestions(checks) };
      const body = await client.systemOne(request, { signal }).catch((error: unknown) => {
        if (error instanceof APIError) throw statusError(error, endpoint, hide);
        throw connectionFailure(error, hide);
      });
      return requireVersion(readTypedResponse(hide(body), checks, false));
    },
  };
}
