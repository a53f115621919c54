import { InputError } from "../model/errors.js";
import type { GraderSettings } from "./settings.js";

const SERVICES = {
  jev: { url: "https://api.typesafe.ai", urlEnv: "TYPESAFE_BASE_URL", keyEnv: "TYPESAFE_API_KEY" },
  openai: { url: "https://api.openai.com/v1", urlEnv: "OPENAI_BASE_URL", keyEnv: "OPENAI_API_KEY" },
};

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Where requests go, and with which key. */
export interface Endpoint {
  url: string;
  key: string | undefined;
  /** The environment variable that the key comes from. Null where none may be sent. */
  keyEnv: string | null;
  /** Whether it is known that no request can succeed without a key. */
  needsKey: boolean;
}

/**
 * A service's usual key goes only to that service, to this machine, or to where the environment
 * itself points. A config file that names another host has to name the key for it too.
 */
export function endpointOf(
  type: keyof typeof SERVICES,
  { baseUrl, apiKeyEnv }: Pick<GraderSettings, "baseUrl" | "apiKeyEnv">,
): Endpoint {
  const service = SERVICES[type];
  const url = parseUrl(baseUrl ?? fromEnvironment(service.urlEnv) ?? service.url);
  const official = url.origin === new URL(service.url).origin;
  const trusted = official || baseUrl === undefined || LOOPBACK.test(url.hostname);
  if (apiKeyEnv !== undefined && !/^[A-Z_][A-Z\d_]*$/.test(apiKeyEnv)) {
    const remedy = "Give the variable's name, such as MY_API_KEY, and never the key itself.";
    throw new InputError("The grader's apiKeyEnv is not a name in capitals.", remedy);
  }
  const keyEnv = apiKeyEnv ?? (trusted ? service.keyEnv : null);
  const key = keyEnv === null ? undefined : fromEnvironment(keyEnv);
  if (key !== undefined && /[^ -~]/.test(key))
    throw new InputError(`${keyEnv} holds a character that no key has.`, "Set it again.");
  const needsKey = official || apiKeyEnv !== undefined;
  return { url: url.href.replace(/\/+$/, ""), key, keyEnv, needsKey };
}

export function requireKey({ key, keyEnv, needsKey }: Endpoint): void {
  if (needsKey && key === undefined)
    throw new InputError(`${keyEnv} is not set.`, "Set it to the grader's API key.");
}

function fromEnvironment(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

/** The text is never quoted, as a key may be in it. */
function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url;
  throw new InputError(
    "The grader's base URL is not a plain http or https address.",
    "Write it as https://HOST/PATH, with no user, password or query.",
  );
}
