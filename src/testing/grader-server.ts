import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { TypedQuestion } from "../graders/system-one.js";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  text: string;
  body: { state: unknown; questions: Record<string, TypedQuestion> } & Record<string, unknown>;
  /** Requests before this one. */
  index: number;
  at: number;
}

export interface GraderServer {
  url: string;
  received: Received[];
  mostAtOnce: number;
  close(): void;
}

/** What a handler returns is sent as a 200. If it returns nothing, the response is left to it. */
export type Handler = (request: Received, response: ServerResponse) => unknown;

/** A server on this machine that stands in for a grader's. */
export async function graderServer(handle: Handler): Promise<GraderServer> {
  let open = 0;
  const server = createServer((request, response) => {
    state.mostAtOnce = Math.max(state.mostAtOnce, ++open);
    response.on("close", () => open--);
    const serve = async () => {
      const sent = await text(request);
      const { url: path = "", headers } = request;
      const body = JSON.parse(sent || "{}") as Received["body"];
      const index = state.received.length;
      const received = { path, headers, text: sent, body, index, at: performance.now() };
      state.received.push(received);
      const result = await handle(received, response);
      if (result !== undefined) reply(response, 200, result);
    };
    serve().catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const state: GraderServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received: [],
    mostAtOnce: 0,
    close: () => server.close().closeAllConnections(),
  };
  return state;
}

export function reply(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

/** A response in Jev's documented shape: 0.9 for a noul, and otherwise 0.8 on the last class. */
export function jevResponse({ body }: Received, model = "jev-1.13.0") {
  const answers = Object.entries(body.questions).map(([name, { type, criteria }]) => {
    if (type === "noul") return [name, { type, noul: 0.9 }] as const;
    const keys = Object.keys(criteria);
    const shares = keys.map((key) => [key, key === keys.at(-1) ? 0.8 : 0.2 / (keys.length - 1)]);
    const probabilities = Object.fromEntries(shares.reverse()) as object;
    const choice = type === "choice" ? keys.at(-1) : undefined;
    return [name, { type, choice, confidence: 0.7, probabilities }] as const;
  });
  const usage = { input_tokens: 300, output_tokens: 30 };
  return { model, answers: Object.fromEntries<object>(answers), usage };
}

/** A chat completion. Each token is its text, or the probability of each alternative, drawn first. */
export function completion(...tokens: (string | [token: string, probability: number][])[]) {
  const content = tokens.map((token) => {
    const listed = typeof token === "string" ? [[token, 1] as const] : token;
    const top_logprobs = listed.map(([text, p]) => ({ token: text, logprob: Math.log(p) }));
    return { ...top_logprobs[0]!, top_logprobs };
  });
  const message = { role: "assistant", content: content.map(({ token }) => token).join("") };
  return {
    object: "chat.completion",
    model: "owl-2027-01-01",
    choices: [{ index: 0, finish_reason: "stop", message, logprobs: { content } }],
    usage: { prompt_tokens: 90, completion_tokens: content.length },
  };
}
