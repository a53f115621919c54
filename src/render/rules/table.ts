import type { RulesResult } from "../../analysis/rules/types.js";
import type { Estimate } from "../../stats/estimate.js";
import { sliceCell, type Spreadsheet } from "../spreadsheet.js";

/** A row for each rule and K, or for each group and rule. */
export function rulesTable(result: RulesResult): Spreadsheet {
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
  const about = ["check", "grader", "version", "rubric"] as const;
  return {
    columns: [
      ...about,
      "slice",
      "labelled",
      "rule",
      ...ends("concordance", "difference"),
      "reversed",
    ],
    rows: result.groups.flatMap((group) =>
      group.rules.map((one) => [
        ...about.map((key) => group[key]),
        sliceCell(group.slice),
        group.labelled,
        one.rule,
        ...cells(one.concordance, one.difference),
        one.reversed,
      ]),
    ),
  };
}
