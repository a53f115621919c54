// A client for Deno's Jupyter kernel, so that running the notebooks needs no Python.
// The protocol: https://jupyter-client.readthedocs.io/en/stable/messaging.html
import { spawn } from "node:child_process";
import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import deno from "deno/install_api.cjs";
import { Dealer, Subscriber } from "zeromq";

const HOST = "127.0.0.1";
const DELIMITER = "<IDS|MSG>";
const PATIENCE_MS = 60_000;

/** Starts a kernel in `folder`, and hands `work` a function from code to the messages it causes. */
export async function withKernel(folder, work) {
  const key = randomUUID();
  const ports = await freePorts(["shell", "iopub", "stdin", "control", "hb"]);
  const scratch = mkdtempSync(join(tmpdir(), "calibrant-kernel-"));
  const file = join(scratch, "connection.json");
  const connection = { ip: HOST, transport: "tcp", signature_scheme: "hmac-sha256", key, ...ports };
  writeFileSync(file, JSON.stringify(connection));
  const kernel = spawn(deno.runInstall(), ["jupyter", "--quiet", "--kernel", "--conn", file], {
    cwd: folder,
    env: { ...process.env, DENO_DIR: scratch, DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1" },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(kernel, "exit");
  const shell = new Dealer({ linger: 0 });
  const outputs = new Subscriber({ receiveTimeout: PATIENCE_MS });
  shell.connect(`tcp://${HOST}:${ports.shell_port}`);
  outputs.connect(`tcp://${HOST}:${ports.iopub_port}`);
  outputs.subscribe();
  try {
    await untilHeard(outputs, () => send(shell, key, "kernel_info_request", {}));
    return await work(async (code) => {
      const request = { code, silent: false, store_history: true, user_expressions: {} };
      return messagesFor(outputs, await send(shell, key, "execute_request", request));
    });
  } finally {
    shell.close();
    outputs.close();
    kernel.kill();
    await exited;
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function freePorts(channels) {
  const servers = channels.map(() => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server, at) => [`${channels[at]}_port`, server.address().port]);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return Object.fromEntries(ports);
}

/** What is published before a subscription arrives is lost, so ask until something is heard. */
async function untilHeard(outputs, ask) {
  const timer = setInterval(() => void ask(), 200);
  await outputs.receive().finally(() => clearInterval(timer));
}

async function send(socket, key, type, content) {
  const id = randomUUID();
  const date = new Date().toISOString();
  const header = { msg_id: id, msg_type: type, session: "", username: "", date, version: "5.3" };
  const parts = [header, {}, {}, content].map((part) => JSON.stringify(part));
  const signature = createHmac("sha256", key).update(parts.join("")).digest("hex");
  await socket.send([DELIMITER, signature, ...parts]);
  return id;
}

async function messagesFor(outputs, id) {
  const messages = [];
  for (;;) {
    const frames = (await outputs.receive()).map(String);
    const start = frames.indexOf(DELIMITER) + 2;
    const [header, parent, , content] = frames.slice(start, start + 4).map((at) => JSON.parse(at));
    if (parent.msg_id !== id) continue;
    if (content.execution_state === "idle") return messages;
    messages.push({ type: header.msg_type, content });
  }
}
