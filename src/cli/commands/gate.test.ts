import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate } from "../../gate/gate.js";
import { calibrant, scratch } from "../../testing/cli.js";
import { jsonLines } from "../../testing/gate.js";

const check = { failBelow: 0.2, passAt: 0.9, provisional: ["pass"] };
const policy = JSON.stringify({ format: 1, checks: { default: check } });

function folder(probability: number, item = "a") {
  const cwd = scratch({
    "calibrant-policy.json": policy,
    "in.jsonl": jsonLines([{ item, probability }]),
    summary: "Earlier\n",
  });
  return {
    cwd,
    run: (...flags: string[]) =>
      calibrant(["gate", "in.jsonl", "--audit-rate", "0", ...flags], { cwd }),
    read: (name: string) => readFileSync(join(cwd, name), "utf8"),
  };
}

test.each([
  [0.95, 0, /passes[^]*Provisional lines/],
  [0.1, 1, /fails[^]*below the fail line 0.2/],
  [0.5, 3, /needs a person[^]*calibrant review/],
])("a score of %d exits with %d", async (probability, expected, words) => {
  const { status, stdout } = await folder(probability).run();
  expect([status, stdout]).toEqual([expected, expect.stringMatching(words)]);
});

test("--json is the library's result, and neither writes a queue unless it may", async () => {
  const { cwd } = folder(0.5);
  const input = join(cwd, "in.jsonl");
  const { stdout } = await calibrant(["gate", input, "--json", "--dry-run"], { cwd });
  expect(JSON.parse(stdout)).toEqual(await gate(input, { policy: JSON.parse(policy) }));
  expect(readdirSync(cwd)).toHaveLength(3);
});

test("shadow mode records a fail and blocks nothing", async () => {
  const { run, read } = folder(0);
  expect((await run("--shadow", "--junit", "j.xml")).status).toBe(0);
  expect(JSON.parse(read("calibrant-shadow.json"))).toMatchObject({
    decision: "fail",
    shadow: true,
  });
  expect(read("j.xml")).toMatch(/failures="0" errors="0" skipped="1"/);
});

test("JUnit and Markdown keep a hostile name as text, and a review is not green", async () => {
  const { run, read } = folder(0.5, '"><img src=x>&\u0007\uffff|[x](y)');
  await run("--out", "j.xml", "--summary", "summary");
  expect(read("j.xml")).toContain(
    'classname="&quot;&gt;&lt;img src=x&gt;&amp;\\u0007\ufffd|[x](y)"',
  );
  expect(read("j.xml")).toContain('<failure type="review"');
  expect(read("summary")).toMatch(/^Earlier\n[^]*needs a person/);
  expect(read("summary")).not.toMatch(/[^\\]<img|[^\\]\[x\]\(y\)/);
});

test.each([
  ["--junit", "in.jsonl"],
  ["--summary", "calibrant-policy.json"],
  ["--out", "calibrant-policy.json"],
  ["--queue", "in.jsonl"],
  ["--queue", "calibrant-labels.jsonl"],
])("%s %s is refused, and harms nothing", async (flag, file) => {
  const { run, read } = folder(0.5);
  const before = read("in.jsonl");
  expect((await run(flag, file)).status).toBe(2);
  expect([read("in.jsonl"), read("calibrant-policy.json")]).toEqual([before, policy]);
});
