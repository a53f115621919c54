import { APIError, RateLimitError } from "@typesafe-ai/sdk";
import { InputError } from "../model/errors.js";
import type { Endpoint } from "./endpoint.js";
import { RequestFailure } from "./grader.js";
import type { Hide } from "./secrets.js";

interface Refusal {
  status: number;
  headers: Headers;
  body: unknown;
}

/** What a status other than success means: for this request, or for the whole run. */
export function statusError(
  { status, headers, body }: Refusal,
  { url, key, keyEnv }: Endpoint,
  hide: Hide,
): Error {
  // The body of a 401 is not shown: servers quote part of the key in it.
  if (status === 401 || status === 403) {
    const problem = `${url} refused ${key ? "the key" : "a request with no key"} (${status}).`;
    const remedy = keyEnv
      ? `Set ${keyEnv} to a valid key.`
      : "Name the environment variable that holds this server's key with `apiKeyEnv`.";
    return new InputError(problem, remedy);
  }
  if (status < 400) {
    const remedy = "Redirects are not followed. Set `baseUrl` to the final address.";
    return new InputError(`${url} answered with a redirect (${status}).`, remedy);
  }
  // Hidden first, since a message that is cut short could keep half of a key.
  const { message } = new APIError(status, hide(body), headers);
  if (status === 402 || status === 404 || status === 405) {
    const remedy = status === 402 ? "Check the account's credit." : "Check `baseUrl` and `model`.";
    return new InputError(`${url} answered: ${message.slice(0, 200)}.`, remedy);
  }
  const busy = status === 408 || status === 429 || status >= 500;
  const { retryAfterMs } = new RateLimitError(status, undefined, headers);
  return new RequestFailure(`HTTP ${message}`, busy, retryAfterMs);
}

/** A request that got no whole response. */
export function connectionFailure(error: unknown, hide: Hide): RequestFailure {
  let cause = error as Error & { code?: string };
  while (cause.cause instanceof Error) cause = cause.cause;
  return new RequestFailure(hide(`the connection failed: ${cause.message || cause.code}`), true);
}
