import { expect, test } from "vitest";
import { describeReal, realFile } from "../../testing/real-data.js";
import { expectClose } from "../../testing/vectors.js";
import { applyMaps } from "../recalibrate/apply.js";
import { recalibrate } from "../recalibrate/recalibrate.js";
import { report } from "../report/report.js";
import { rules } from "./rules.js";
import type { RankingResult } from "./types.js";

const ANSWERS = realFile("llm-rubric/gpt-3.5-turbo-16k_real_evaluations_FIXED.tsv");
const OPTIONS = {
  labels: realFile("llm-rubric/human_judges_real_convs_FIXED_ANON.tsv"),
  levels: "1,2,3,4",
  notApplicable: "0",
};

describeReal("LLM-Rubric's real conversations", () => {
  // scipy 1.18: (1 + somersd(label, rule)) / 2.
  test.each([
    ["Q0", { expected: 0.540692, top: 0.53589, progress: 0.485348, proximity: 0.553497 }],
    ["Q7", { expected: 0.553334, top: 0.555145, progress: 0.526479, proximity: 0.543678 }],
  ])("the rules rank %s as scipy finds", async (check, reference) => {
    const { groups } = (await rules(ANSWERS, OPTIONS)) as RankingResult;
    const figures = groups
      .find((group) => group.check === check)!
      .rules.map(({ rule, concordance }) => [rule, concordance.value]);
    expectClose(Object.fromEntries(figures), reference, 1e-6);
  });

  test("a temperature lowers the error on labels that it never saw", async () => {
    const result = await recalibrate(ANSWERS, { ...OPTIONS, reserve: 0.5 });
    const [before] = (await report(ANSWERS, OPTIONS)).groups;
    const [after] = (await report((await applyMaps(ANSWERS, result, OPTIONS)).rows)).groups;
    expect(after.labelled).toBeLessThan(before.labelled);
    expect(after.metrics.ece.value).toBeLessThan(before.metrics.ece.value!);
  });
});
