import { type IncomingMessage, request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";

const MOST_BYTES = 32 * 2 ** 20;

interface Posted {
  status: number;
  headers: Headers;
  text: string;
}

/**
 * Sends one request. Unlike `fetch`, this follows no redirect, so neither a key nor an item goes
 * anywhere else; it sets no time limit of its own; and it bounds the response.
 */
export async function post(url: string, init: RequestInit): Promise<Posted> {
  const send = url.startsWith("https:") ? httpsRequest : httpRequest;
  const headers = init.headers as Record<string, string>;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    send(url, { method: "POST", headers, signal: init.signal ?? undefined }, resolve)
      .on("error", reject)
      .end(init.body);
  });
  const pieces: Buffer[] = [];
  let bytes = 0;
  for await (const piece of response as AsyncIterable<Buffer>) {
    bytes += piece.length;
    if (bytes > MOST_BYTES) throw new Error("the response is over 32 MB");
    pieces.push(piece);
  }
  return {
    status: response.statusCode!,
    headers: new Headers(response.headers as Record<string, string>),
    text: Buffer.concat(pieces).toString(),
  };
}
