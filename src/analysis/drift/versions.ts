import type { Group } from "../../model/dataset.js";
import { quote, type Warning } from "../../model/errors.js";
import type { GradedCheck } from "../../model/policy.js";
import { reportProgress } from "../../model/progress.js";
import { rateOf } from "../../stats/difference.js";
import { sumsOf } from "../../stats/sample.js";
import { conflictWarning } from "../pairing/labels.js";
import { sampleOf } from "../pairing/measures.js";
import { byCheck, goesBy, groupBy, identify } from "../pairing/names.js";
import { labelFindings, pinFindings, vanished, versionFindings } from "./findings.js";
import { overallAcrossVersions, type StagedStep } from "./overall-versions.js";
import {
  type CheckTrial,
  labelSourcesOf,
  type Run,
  ruleFor,
  type Series,
  type SeriesTrials,
  type Settings,
  settingsFor,
} from "./series.js";
import { rubricsInOrder, stagesOf } from "./stages.js";
import { standingOf } from "./standing.js";
import { periodOf, stepBetween, type Version, versionsOf } from "./step.js";
import { policyRate, rateShift, type Test } from "./tests.js";
import { type Frame, frameOf, MEASURES, WATCHES } from "./watched.js";

/** Each later version against the baseline, by tests that are read once. */
export function acrossVersions(run: Run, series: Series, warnings: Warning[]): SeriesTrials {
  const stages = stagesOf(series.groups);
  const stageOf = new Map(
    stages.flatMap((stage, at) => stage.map((group) => [group, at] as const)),
  );
  const lastChecks = new Set(stages.at(-1)!.map(({ key }) => key.check));
  const lastName = identify(
    stages.map(([first]) => first!),
    run.sources,
  ).at(-1)!.name;
  const staged: StagedStep[] = [];
  const ofChecks = byCheck(series.groups);

  const checks = ofChecks.map((unordered, done): CheckTrial => {
    reportProgress("Testing checks", done, ofChecks.length);
    const { check, slice } = unordered[0]!.key;
    const rule = ruleFor(run, series, check);
    const settings = settingsFor(run, check, rule);
    const byStage = [...groupBy(unordered, (group) => stageOf.get(group)!)].sort(
      ([a], [b]) => a - b,
    );
    const groups = fromBaseline(
      byStage.flatMap(([, own]) => rubricsInOrder(own)),
      settings.baseline,
      rule,
    );
    const names = identify(groups, run.sources).map(({ name }) => name);
    const frame = frameOf(groups, rule);
    const steps = groups
      .slice(1)
      .map((later, at) =>
        stepBetween(run.dataset, [groups[0]!, later], { frame, period: at + 1, settings }),
      );
    const versions = steps[0]
      ? [steps[0].before, ...steps.map(({ after }) => after)]
      : versionsOf(groups, settings);
    const latest = versions.at(-1)!;
    steps.forEach((step, at) => {
      const [from, to] = [stageOf.get(groups[0]!)!, stageOf.get(groups[at + 1]!)!];
      const isLastOfStage = stageOf.get(groups[at + 2]!) !== to;
      const named = step.before.group.itemsNamed && step.after.group.itemsNamed;
      const period = {
        name: names[at + 1]!,
        baseline: names[0]!,
        stage: from === to ? to + 0.5 : to,
      };
      if (isLastOfStage && named) staged.push({ ...period, samples: step.agreement });
      if (step.conflicts === 0) return;
      const remedy = step.irreconcilable
        ? "That is so many that the items are taken to be different ones."
        : "Each counts half, for both versions.";
      warnings.push(conflictWarning(check, step.conflicts, remedy));
    });
    const gone = lastChecks.has(check)
      ? []
      : [vanished(`${quote(lastName)} has no answers for this check.`)];
    return {
      check,
      slice,
      grader: series.grader,
      periods: versions.map((version, at) => ({
        ...periodOf(names[at]!, version, frame),
        ...steps[at - 1]?.details,
      })),
      tests: [
        ...steps.flatMap(({ tests }) => tests),
        ...policyTests(latest, frame, settings, steps.length),
      ],
      minChange: settings.minChange,
      underPolicy: rule !== null,
      labelSources: labelSourcesOf(groups),
      findings: [
        ...gone,
        ...versionFindings(groups),
        ...pinFindings(latest.group, rule),
        ...labelFindings(versions.map(({ weights }) => weights)),
      ],
      standing: () => rule && standingOf(run.dataset, latest, rule, settings),
    };
  });
  const { minChange } = settingsFor(run, "", null);
  return { checks, overall: overallAcrossVersions(series.grader, staged, minChange) };
}

/** The baseline, and what came after it; or all the others, if it is the last. */
function fromBaseline(
  groups: Group[],
  named: string | undefined,
  rule: GradedCheck | null,
): Group[] {
  const isPinned = ({ key }: Group) =>
    rule !== null &&
    (rule.version ?? key.version) === key.version &&
    (rule.rubric ?? key.rubric) === key.rubric;
  const at = groups.findIndex((group) =>
    named === undefined ? isPinned(group) : goesBy(group, named),
  );
  if (at <= 0) return groups;
  const isLast = at === groups.length - 1 && named !== undefined;
  return isLast ? [groups[at]!, ...groups.slice(0, at)] : groups.slice(at);
}

function policyTests(latest: Version, frame: Frame, settings: Settings, period: number): Test[] {
  return MEASURES.flatMap((measure): Test[] => {
    const promised = policyRate(measure, frame.rule, settings);
    const sample = promised && sampleOf(latest, WATCHES[measure].of(latest, frame));
    const sums = sample && sumsOf(sample);
    if (!promised || !sums?.units) return [];
    const shift = {
      from: period,
      to: period,
      items: sums.units,
      ...rateShift(promised, rateOf(sums)),
    };
    return [{ measure, on: "policy", part: 1, shifts: [shift] }];
  });
}
