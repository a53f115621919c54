import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { GradedCheck } from "../../model/policy.js";
import { loadPolicy } from "../../read/policy.js";
import { calibrant, scratch } from "../../testing/cli.js";
import { jsonLines } from "../../testing/gate.js";
import { report } from "../report/report.js";
import { thresholds } from "./thresholds.js";

/** A grader that is never wrong: a third of the items are bad and score 0.1, the rest 0.9. */
function labelled(size: number, shared: object = {}) {
  return Array.from({ length: size }, (_, index) => ({
    item: `i${index}`,
    check: "scope",
    probability: index % 3 === 0 ? 0.1 : 0.9,
    label: index % 3 === 0 ? "no" : "yes",
    ...shared,
  }));
}

async function scope(...given: Parameters<typeof thresholds>): Promise<GradedCheck> {
  return loadPolicy(await thresholds(...given)).checks.scope as GradedCheck;
}

test("holds the report's band, pinned, with its evidence", async () => {
  const rows = labelled(300, { grader: "kestrel", version: "1.10", rubric: "v2" });
  const { band } = (await report(rows)).groups[0]!;
  expect(band.passAt).not.toBeNull();
  expect(await scope(rows)).toMatchObject({
    failBelow: band.failBelow,
    passAt: band.passAt,
    grader: "kestrel",
    version: "1.10",
    rubric: "v2",
    evidence: { pass: { status: "certified", items: 200, errors: 0 }, badShare: { value: 0.3333 } },
  });
});

test("a defaulted grader name is not pinned, and --by splits nothing", async () => {
  expect(await scope(labelled(30), { by: "label" } as never)).toMatchObject({ grader: null });
});

test("an uncertified line is written only on request, and marked", async () => {
  // 20 items without an error leave a bound of 1 - 0.05^(1/20) = 14%.
  expect(await scope(labelled(30))).toMatchObject({ passAt: null, provisional: [] });
  const asked = await scope(labelled(30), { provisional: true });
  expect(asked.passAt).toBeGreaterThan(0.1);
  expect(asked.provisional).toContain("pass");
});

test("takes targets and deterministic checks from each check's settings", async () => {
  const checks = { scope: { maxFalsePass: 0.001 }, leaks: { type: "deterministic", pass: "no" } };
  expect((await thresholds(labelled(300), { checks })).checks).toMatchObject({
    scope: { passAt: null, targets: { maxFalsePass: 0.001 } },
    leaks: { type: "deterministic", pass: "no" },
  });
});

test.each(["grader", "version", "rubric"])("asks which %s, and takes the answer", async (field) => {
  const rows = [...labelled(9, { [field]: "a" }), ...labelled(9, { [field]: "b" })];
  await expect(thresholds(rows)).rejects.toThrow(`--where ${field}=b`);
  expect(await scope(rows, { where: [`${field}=b`] })).toMatchObject({ [field]: "b" });
});

test("answers without labels do not erase a check's lines", async () => {
  const policy = await thresholds(labelled(300));
  await expect(thresholds(labelled(9, { label: null }), { policy })).rejects.toThrow("--labels");
});

test("--json prints the library's policy and writes nothing; the default file is the gate's", async () => {
  const cwd = scratch({ "in.jsonl": jsonLines(labelled(300).reverse()) });
  const { stdout } = await calibrant(["thresholds", "in.jsonl", "--json"], { cwd });
  expect(JSON.parse(stdout)).toEqual(await thresholds(labelled(300)));
  expect(existsSync(join(cwd, "calibrant-policy.json"))).toBe(false);
  await calibrant(["thresholds", "in.jsonl"], { cwd });
  expect(readFileSync(join(cwd, "calibrant-policy.json"), "utf8")).toBe(stdout);
  expect((await calibrant(["gate", "in.jsonl"], { cwd })).status).toBe(1);
});

test("a rewrite says what moved, and keeps checks that it has no answers for", async () => {
  const tone = { failBelow: 0.3, passAt: 0.6 };
  const earlier = { format: 1, checks: { scope: { failBelow: null, passAt: 0.99 }, tone } };
  const cwd = scratch({ "in.jsonl": jsonLines(labelled(300)), "p.json": JSON.stringify(earlier) });
  const { stdout } = await calibrant(["thresholds", "in.jsonl", "--out", "p.json"], { cwd });
  expect(stdout).toMatch(/scope: passAt was 0.99, now 0\.\d+[^]*tone: kept/);
  expect(loadPolicy(join(cwd, "p.json")).checks.tone).toEqual(tone);
});

test.each(['{"name":"app"}', '{"format":2,"checks":{}}', "<<<<<<< ours"])(
  "leaves a file that holds %s as it is",
  async (content) => {
    const cwd = scratch({ "in.jsonl": jsonLines(labelled(9)), "p.json": content });
    expect((await calibrant(["thresholds", "in.jsonl", "--out", "p.json"], { cwd })).status).toBe(
      2,
    );
    expect(readFileSync(join(cwd, "p.json"), "utf8")).toBe(content);
  },
);
