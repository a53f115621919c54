import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { calibrant, scratch } from "../../testing/cli.js";
import { folderWithQueue, readJsonLines, startReview } from "../../testing/gate.js";
import { gate } from "../gate.js";
import { stretchesOf } from "./diff-lines.js";
import { Session } from "./session.js";
import { exportSheet } from "./sheet.js";

const filesIn = (cwd: string) => ({
  queue: join(cwd, "calibrant-queue.jsonl"),
  store: join(cwd, "calibrant-labels.jsonl"),
});
const labelNext = (session: Session, label: string) =>
  session.act({ type: "label", id: session.act({ type: "look" }).card!.id, label, note: "" });

test("nothing of the grader's shows until all of an item is labelled, in a view, an order or a sheet", async () => {
  const lines = { failBelow: 0.2, passAt: 0.9 };
  const queued = async (scores: number[]) => {
    const files = filesIn(scratch());
    const rows = scores.flatMap((probability, item) =>
      ["a", "b"].map((check) => ({ item, check, probability, state: "x" })),
    );
    await gate(rows, {
      policy: { format: 1, checks: { a: lines, b: lines } },
      queue: files.queue,
      auditRate: 1,
    });
    const sheet = exportSheet(files, "ann");
    const session = new Session(files, "ann");
    return {
      before: [sheet, session.act({ type: "look" }), labelNext(session, "yes")],
      after: labelNext(session, "no"),
    };
  };
  const [one, other] = [await queued([0, 0.5, 1]), await queued([0.6, 0.95, 0.1])];
  expect(one.before).toEqual(other.before);
  expect(one.after.reveal!.checks).toHaveLength(2);
  expect(one.after.reveal).not.toEqual(other.after.reveal);
});

test("skip stores nothing, and undo goes back through skips and labels", async () => {
  const files = filesIn(await folderWithQueue(2));
  const session = new Session(files, "ann");
  const { id } = session.act({ type: "look" }).card!;
  session.act({ type: "skip", id });
  expect(existsSync(files.store)).toBe(false);
  expect(labelNext(session, "no")).toMatchObject({ done: 1, skipped: 1, card: null });
  expect(session.act({ type: "undo" })).toMatchObject({ done: 0, reveal: null });
  expect(session.act({ type: "undo" })).toMatchObject({ skipped: 0, card: { id }, canUndo: false });
  expect(() => labelNext(session, "maybe")).toThrow("not one of the answers");
  expect(readJsonLines(files.store).map(({ label }) => label)).toEqual(["no", null]);
});

test("an item on which raters are split waits for a third", async () => {
  const files = filesIn(await folderWithQueue(1));
  const [ann, bo] = [new Session(files, "ann"), new Session(files, "bo")];
  const { id } = bo.act({ type: "look" }).card!;
  labelNext(ann, "yes");
  bo.act({ type: "label", id, label: "no", note: "" });
  expect(["ann", "cy"].map((rater) => exportSheet(files, rater).rows)).toEqual([0, 1]);
});

test("the server answers only its own page", async () => {
  const server = await startReview(await folderWithQueue(1), "ann");
  const { hostname, origin } = new URL(server.url);
  const status = async (url: string, headers: Record<string, string>, body = '{"type":"look"}') => {
    const sent = request(url, { method: "POST", headers }).end(body);
    const [response] = (await once(sent, "response")) as [IncomingMessage];
    return response.resume().statusCode;
  };
  try {
    expect(hostname).toBe("127.0.0.1");
    expect(await status(server.url, { origin })).toBe(200);
    expect(await status(server.url, { origin }, "{")).toBe(400);
    expect(await status(server.url, { origin: "https://example.com" })).toBe(403);
    expect(await status(server.url, { origin: "null" })).toBe(403);
    expect(await status(server.url, { host: "example.com" })).toBe(403);
    expect(await status(`${server.url}0`, {})).toBe(403);
    expect((await fetch(origin)).status).toBe(403);
  } finally {
    expect(await server.stop("SIGINT")).toBe(0);
  }
});

test("the queue goes out as CSV, and comes back as labels, all or none", async () => {
  const cwd = await folderWithQueue(3, (index) => `=1+${index}\n"é";`);
  const review = (...flags: string[]) => calibrant(["review", "--rater", "ann", ...flags], { cwd });
  const sheet = join(cwd, "sheet.csv");
  await review("--export", "sheet.csv");
  const rows = parse<Record<string, string>>(readFileSync(sheet), { columns: true, bom: true });
  expect(rows[0]!.text).toMatch(/^'=1\+\d\n"é";$/);
  const fill = (labels: string[]) =>
    writeFileSync(
      sheet,
      stringify(
        rows.map((row, at) => ({ ...row, item: 7, label: labels[at] })),
        { header: true, delimiter: ";" },
      ),
    );

  fill(["yes", "perhaps", ""]);
  expect((await review("--import", "sheet.csv")).stderr).toMatch(/line \d+: The label "perhaps"/);
  expect(existsSync(filesIn(cwd).store)).toBe(false);
  fill(["TRUE", "No", ""]);
  expect((await review("--export", "sheet.csv")).stderr).toContain("Import it first");
  await review("--import", "sheet.csv");
  expect((await review("--import", "sheet.csv", "--export", "sheet.csv")).stderr).toMatch(
    /Added 0 labels[^]*Wrote 1 row/,
  );
  expect(readJsonLines(filesIn(cwd).store)).toMatchObject([
    { item: rows[0]!.item, label: "yes", rater: "ann", sample_rate: 1 },
    { item: rows[1]!.item, label: "no" },
  ]);
});

test("a diff is coloured, and a list in prose is not", () => {
  const text = "- a point\n--- a/x.sql\n+++ b/x.sql\n same\n--- comment\n-old\n+new\u202e";
  expect(stretchesOf(text, false)).toEqual([
    { kind: "prose", text: "- a point\n" },
    { kind: "heading", text: "--- a/x.sql\n+++ b/x.sql\n" },
    { kind: "context", text: " same\n" },
    { kind: "removed", text: "--- comment\n-old\n" },
    { kind: "added", text: "+new\\u202e\n" },
  ]);
});
