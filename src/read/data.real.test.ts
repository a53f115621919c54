import { readdirSync } from "node:fs";
import { parse } from "node:path";
import { expect, test } from "vitest";
import type { GroupReport, Metrics, Report } from "../analysis/report/types.js";
import { calibrant, calibrantJson, scratch } from "../testing/cli.js";
import { describeReal, realFile } from "../testing/real-data.js";

// Metrics are from the data folder's README, and counts of items from pandas.

function report(file: string, flags = ""): Promise<Report> {
  return calibrantJson(["report", realFile(file), ...argumentsOf(flags)]);
}

function argumentsOf(flags: string): string[] {
  const words = flags.split(" ").filter(Boolean);
  return words.map((word, at) => (words[at - 1] === "--labels" ? realFile(word) : word));
}

/** Each figure, as text, must be the metric rounded to that many places. */
function expectFigures(group: GroupReport, figures: Partial<Record<keyof Metrics, string>>): void {
  const found = Object.entries(figures).map(([name, figure]) => [
    name,
    group.metrics[name as keyof Metrics].value?.toFixed(figure.length - 2),
  ]);
  expect(Object.fromEntries(found)).toEqual(figures);
}

const rightAnswers = (groups: GroupReport[]) =>
  Math.round(
    groups.reduce((sum, { metrics, answers }) => sum + metrics.agreement.value! * answers, 0),
  );

const RUBRIC = "--levels 1,2,3,4 --not-applicable 0 --labels llm-rubric/human_judges";
const CASES: [string, string, Parameters<typeof expectFigures>[1], Partial<GroupReport>][] = [
  [
    "jev-dolphins/duplicates.jsonl",
    "",
    { agreement: "0.834", topLabelEce: "0.0514", brier: "0.1086" },
    { kind: "binary", items: 500 },
  ],
  [
    "jev-dolphins/yelp-stars.jsonl",
    "",
    { agreement: "0.704", ece: "0.1468" },
    { kind: "top-label", items: 500 },
  ],
  [
    "jev-claims/jev-20260920-114958.jsonl",
    "",
    { agreement: "0.857" },
    { kind: "categorical", items: 42 },
  ],
  [
    "jev-claims/jev-jev-1.13.0-t4pin-r1-20260922-182959.jsonl",
    "",
    { agreement: "0.857" },
    { version: "jev-1.13.0" },
  ],
  [
    "jev-claims/llm-openai-gpt-5.4-20260920-142048.jsonl",
    "",
    { agreement: "0.857" },
    { kind: "verdict" },
  ],
  [
    "hollance/resnet34.csv",
    "--confidence-is probability",
    { ece: "0.0779", smoothEce: "0.078" },
    { items: 50_000 },
  ],
  ["hollance/snacks.csv", "--confidence-is probability", { ece: "0.0244" }, { kind: "top-label" }],
  [
    "yardstick/hpc_cv.csv",
    "--map probabilities=VF,F,M,L --levels VF,F,M,L",
    { brier: "0.4216789", rankedProbabilityScore: "0.08566779" },
    { kind: "ordinal" },
  ],
  [
    "yardstick/two_class_example.csv",
    "--map probability=Class1",
    { brier: "0.10561859", agreement: "0.838", auroc: "0.939" },
    { kind: "binary" },
  ],
  [
    "niamey/precip_Niamey_2016.csv",
    "--map probability=EMOS,ENS,EPC,Logistic",
    { brier: "0.232", miscalibration: "0.0183", discrimination: "0.0305", uncertainty: "0.244" },
    { grader: "EMOS" },
  ],
  [
    "llm-rubric/gpt-3.5-turbo-16k_real_evaluations_FIXED.tsv",
    `${RUBRIC}_real_convs_FIXED_ANON.tsv`,
    { levelRmse: "0.918676", levelCorrelation: "0.177301" },
    { check: "Q0", items: 223 },
  ],
  [
    "llm-rubric/gpt-3.5-turbo-16k_synth_evaluations_FIXED.tsv",
    `${RUBRIC}_synth_all_FIXED_ANON.tsv`,
    {},
    { check: "Q0", items: 223 },
  ],
  [
    "jev-n8n-risk/public_raw.gate-excerpt.json",
    "--confidence-is jev:concentration --confidence-is claude-opus-5:probability",
    { agreement: "0.800" },
    { items: 180 },
  ],
  ["llmbar/verdicts.csv", "", {}, { kind: "verdict", version: "0301" }],
];

describeReal("recorded grader outputs", () => {
  test.each(CASES)(
    "%s gives its figures, and the same once converted",
    async (file, flags, figures, facts) => {
      const { groups } = await report(file, flags);
      expectFigures(groups[0]!, figures);
      expect(groups[0]).toMatchObject(facts);

      // Under the same name, which is the grader's where the rows give none.
      const [cwd, out] = [scratch(), `${parse(file).name}.csv`];
      await calibrant(["convert", realFile(file), ...argumentsOf(flags), "--out", out], { cwd });
      const again: Report = await calibrantJson(["report", out], cwd);
      expect(again.groups).toEqual(groups);
    },
  );

  test("no file is left out", () => {
    const files = readdirSync(realFile("."), { recursive: true, encoding: "utf8" });
    const data = files.filter((file) => /\.(csv|tsv|jsonl?)$/.test(file));
    expect(
      data.filter(
        (file) => !CASES.some(([answers, flags]) => answers === file || flags.includes(file)),
      ),
    ).toEqual([]);
  });

  test("Jev's concentration on n8n is a mean top probability of 0.669, against 63.9% right", async () => {
    const { groups } = await report(
      "jev-n8n-risk/public_raw.gate-excerpt.json",
      "--confidence-is jev:concentration",
    );
    const jev = groups.find(({ grader }) => grader.endsWith("jev"))!;
    expectFigures(jev, { agreement: "0.639" });
    expect((1 + jev.confidence!.mean) / 2).toBeCloseTo(0.669, 3);
  });

  test("LLMBar's two orders are repeats of 285 items", async () => {
    const { groups } = await report("llmbar/verdicts.csv");
    const versions = ["0301", "0613", null].map((name) =>
      groups.filter(({ version }) => version === name),
    );
    expect(versions.map(rightAnswers)).toEqual([326, 283, 497]);
    expect(versions[0]!.reduce((sum, { items }) => sum + items, 0)).toBe(285);
  });

  test("a label of 0 among levels 1 to 4 stops the run, with its line", async () => {
    const flags = "--levels 1,2,3,4 --labels llm-rubric/human_judges_real_convs_FIXED_ANON.tsv";
    await expect(
      report("llm-rubric/gpt-3.5-turbo-16k_real_evaluations_FIXED.tsv", flags),
    ).rejects.toThrow(/line 3: The label "0".*--not-applicable\s+0/s);
  });
});
