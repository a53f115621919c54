import { expect, test } from "vitest";
import type { Comparison } from "../../analysis/compare/types.js";
import type { Drift } from "../../analysis/drift/types.js";
import { calibrantJson } from "../../testing/cli.js";
import { describeReal, realFile } from "../../testing/real-data.js";
import { expectClose } from "../../testing/vectors.js";

// The counts are from the data folder's README.

describeReal("recorded graders, compared", () => {
  const claims = (name: string) => realFile(`jev-claims/${name}.jsonl`);
  const jev = claims("jev-20260920-114958");

  test("on n8n commits, keep Opus", async () => {
    const file = realFile("jev-n8n-risk/public_raw.gate-excerpt.json");
    const { checks }: Comparison = await calibrantJson([
      "compare",
      file,
      "--baseline",
      "claude-opus-5",
      "--candidate",
      "jev",
    ]);
    const { verdict, evidence } = checks[0]!;
    expect(verdict).toBe("keep");
    expectClose(
      evidence!.metrics.agreement,
      { baseline: { value: 0.8 }, candidate: { value: 0.639 } },
      5e-4,
    );
    expect(evidence!.disagreements).toMatchObject({
      onlyCandidateRight: { total: 9 },
      onlyBaselineRight: { total: 38 },
    });
  });

  test("42 claims cannot decide a switch", async () => {
    const { checks }: Comparison = await calibrantJson([
      "compare",
      claims("llm-openai-gpt-5.4-20260920-142048"),
      jev,
    ]);
    expect(checks).toMatchObject([{ verdict: "inconclusive", items: { paired: 42 } }]);
    expect(checks[0]!.labelsNeeded).toBeGreaterThan(100);
    expectClose(
      checks[0]!.evidence!.metrics.agreement,
      { baseline: { value: 36 / 42 }, candidate: { value: 36 / 42 } },
      1e-12,
    );
  });

  test("their re-run is no drift, and resolves an alias", async () => {
    const { drifted, checks }: Drift = await calibrantJson([
      "drift",
      jev,
      claims("jev-jev-1.13.0-t4pin-r1-20260922-182959"),
    ]);
    expect(drifted).toBe(false);
    expect(checks[0]).toMatchObject({
      status: "steady",
      findings: [{ code: "alias" }],
      periods: [{}, { flips: { total: 0, among: 42 } }],
    });
  });

  test("LLMBar falls from 0301 to 0613 over its 285 items, and not on the Natural set", async () => {
    const { overall, checks }: Drift = await calibrantJson([
      "drift",
      realFile("llmbar/verdicts.csv"),
    ]);
    expect(overall).toMatchObject([{ grader: "gpt-3.5-turbo", drifted: true }]);
    expectClose(
      overall[0]!.changes[0],
      { on: "same", items: 285, before: 326 / 570, after: 283 / 570 },
      1e-12,
    );
    expect(checks.filter(({ drifted }) => drifted).map(({ check }) => check)).not.toContain(
      "Natural",
    );
  });
});
