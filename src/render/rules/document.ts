import type { RulesResult } from "../../analysis/rules/types.js";
import type { Estimate } from "../../stats/estimate.js";
import { readingSection } from "../compare/parts.js";
import type { Document } from "../document.js";
import { rulesSection } from "./explain.js";
import { rankingParts } from "./ranking.js";
import { searchParts } from "./search.js";

export function rulesDocument(result: RulesResult): Document {
  const { blocks, ...verdict } =
    result.input === "graph" ? searchParts(result) : rankingParts(result);
  return {
    title: "Calibrant scoring rules",
    ...verdict,
    blocks: [...blocks, rulesSection(), readingSection(result)],
    script: "render/rules/sliders",
  };
}

/** For a spreadsheet: a row for each rule and K, or for each group and rule. */
export function rulesSpreadsheet(result: RulesResult): { columns: string[]; rows: unknown[][] } {
  const ends = (...names: string[]) => names.flatMap((name) => [name, `${name}Low`, `${name}High`]);
  const cells = (...estimates: (Estimate | undefined)[]) =>
    estimates.flatMap((one) =>
      !one || one.value === null ? [null, null, null] : [one.value, one.low, one.high],
    );
  if (result.input === "graph") {
    return {
      columns: [
        "rule",
        "k",
        "solved",
        "scored",
        ...ends("successRate", "successDifference", "scoredPerTask"),
      ],
      rows: result.runs.map((run) => [
        run.rule,
        run.k,
        run.solved,
        run.scored,
        ...cells(run.successRate, run.difference?.successRate, run.scoredPerTask),
      ]),
    };
  }
  const about = ["check", "grader", "version", "rubric", "slice", "labelled"] as const;
  return {
    columns: [...about, "rule", ...ends("concordance", "difference"), "reversed"],
    rows: result.groups.flatMap((group) =>
      group.rules.map((one) => [
        ...about.map((key) => group[key]),
        one.rule,
        ...cells(one.concordance, one.difference),
        one.reversed,
      ]),
    ),
  };
}
