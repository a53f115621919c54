import type { Dataset, Group } from "../../model/dataset.js";
import type { GradedCheck } from "../../model/policy.js";
import { badFigures } from "../band/bad-figures.js";
import { type BandSettings, findBand } from "../band/band.js";
import { judgeLine } from "../band/judge.js";
import { scoreItems } from "../band/scored-items.js";
import type { LabelWeights } from "../sampling/types.js";
import type { PolicyStanding } from "./types.js";

/** Whether each line of the policy keeps its promise on these labels, and if not, what would. */
export function standingOf(
  dataset: Dataset,
  { group, weights }: { group: Group; weights: LabelWeights },
  rule: GradedCheck,
  settings: BandSettings,
): PolicyStanding {
  const view = scoreItems(group, weights, settings.seed);
  const drawn = [
    { side: "fail", line: rule.failBelow, target: settings.maxFalseFail },
    { side: "pass", line: rule.passAt, target: settings.maxFalsePass },
    { side: "accept", line: rule.acceptAt ?? null, target: settings.maxFalsePass },
  ] as const;
  const lines = drawn.flatMap(({ side, line, target }) => {
    if (line === null) return [];
    const tested = side === "fail" ? side : "pass";
    return [
      { side, line, target, ...judgeLine(view, tested, line, target, settings.confidenceLevel) },
    ];
  });
  const { badShare } = badFigures(view, rule.passAt);
  const stands = group.labels.length === 0 || lines.every(({ verdict }) => verdict === "holds");
  return {
    lines,
    badShare: {
      policy: rule.evidence?.badShare ?? null,
      now: badShare.value === null ? null : badShare,
    },
    band: stands ? null : findBand(dataset, group, weights, settings).band,
  };
}
