import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import * as z from "zod/mini";
import { InputError } from "../../model/errors.js";
import { type Page, reviewPage } from "./page.js";
import type { Session } from "./session.js";

const HOST = "127.0.0.1";
const MOST_BYTES = 100_000;

const action = z.union([
  z.object({ type: z.enum(["look", "undo", "unskip"]) }),
  z.object({ type: z.literal("skip"), id: z.string() }),
  z.object({ type: z.literal("label"), id: z.string(), label: z.string(), note: z.string() }),
]);

type Reply = [status: number, type: string, body: string];

/** Serves the page on this machine alone. Only those who have the returned address can use it. */
export async function serve(
  session: Session,
  port: number,
): Promise<{ url: string; server: Server }> {
  const token = randomBytes(24).toString("hex");
  const page = await reviewPage();
  const server = createServer((request, response) => {
    void reply(request, session, page, token).then(([status, type, body]) => {
      response.writeHead(status, {
        "content-type": `${type}; charset=utf-8`,
        "content-security-policy": page.securityPolicy,
        "cache-control": "no-store",
        "cross-origin-resource-policy": "same-origin",
        "referrer-policy": "same-origin",
        "x-content-type-options": "nosniff",
      });
      response.end(body);
    });
  });
  try {
    await once(server.listen(port, HOST), "listening");
  } catch (error) {
    throw new InputError(
      `Cannot serve the page (${(error as Error).message}).`,
      "Choose another --port.",
    );
  }
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/?token=${token}`,
    server,
  };
}

async function reply(
  request: IncomingMessage,
  session: Session,
  page: Page,
  token: string,
): Promise<Reply> {
  if (!isOurs(request, token))
    return [403, "text/plain", "Open the address that `calibrant review` printed."];
  if (request.method === "GET") return [200, "text/html", page.html];
  const small = Number(request.headers["content-length"]) <= MOST_BYTES;
  const body = request.method === "POST" && small ? await json(request).catch(() => null) : null;
  const asked = action.safeParse(body).data;
  if (asked === undefined)
    return [400, "text/plain", "That was not understood, or the note is too long."];
  try {
    return [200, "application/json", JSON.stringify(session.act(asked))];
  } catch (error) {
    return [error instanceof InputError ? 409 : 500, "text/plain", (error as Error).message];
  }
}

/** Host stops DNS rebinding, Origin stops other sites, and the token stops other users here. */
function isOurs({ headers, url = "" }: IncomingMessage, token: string): boolean {
  // Any port, since a tunnel may have changed it.
  const local = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "");
  const sameOrigin = headers.origin === undefined || headers.origin === `http://${headers.host}`;
  const hash = (text: string) => createHash("sha256").update(text).digest();
  return local && sameOrigin && timingSafeEqual(hash(url), hash(`/?token=${token}`));
}
