import type { Dataset, Group } from "../../model/dataset.js";
import { type DriftOptions, driftOptions } from "../../model/options/drift.js";
import type { Resolved } from "../../model/options/option.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type GradedCheck, isGraded, type Policy, policyCheck } from "../../model/policy.js";
import type { Source } from "../../read/input.js";
import { groupBy } from "../pairing/groups.js";
import type { Test } from "./tests.js";
import type { Change, CheckDrift, PolicyStanding } from "./types.js";

/** What a run was given. */
export interface Run {
  dataset: Dataset;
  sources: readonly Source[];
  options: DriftOptions;
  /** For all checks. */
  settings: Settings;
  policy: Policy | null;
}

export type Settings = Resolved<typeof driftOptions>;

/** One grader's groups, which are followed across versions or time. */
export interface Series {
  grader: string;
  groups: Group[];
  /** No other grader is in the input, so the policy is for this one whatever its name. */
  alone: boolean;
}

/** A check, or all of a grader's checks, with its tests not yet weighed against the rest. */
export interface Trial extends Pick<CheckDrift, "grader" | "periods"> {
  tests: Test[];
  minChange: number;
  /** Its shares are of the policy's decisions. */
  underPolicy: boolean;
}

export interface CheckTrial
  extends Trial,
    Pick<CheckDrift, "check" | "slice" | "findings" | "labelSources"> {
  /** The baseline's version or rubric, where nothing but the alphabet put it first. */
  guessedBaseline?: string | undefined;
  standing: (changes: readonly Change[]) => PolicyStanding | null;
}

export interface SeriesTrials {
  checks: CheckTrial[];
  overall: Trial | null;
}

/**
 * Graders are followed apart. Files that name no grader are taken for one, and so are files that
 * each hold one run under another name, since that can only mean "compare these".
 */
export function seriesOf(groups: readonly Group[], overTime: boolean): Series[] {
  const named = [
    ...groupBy(groups, (group) => (group.graderNamed ? group.key.grader : null)).values(),
  ];
  const isOneRun = (own: Group[]) =>
    new Set(own.map(({ key, inputs }) => JSON.stringify([key.version, inputs[0]]))).size === 1;
  const inputs = new Set(named.map(([first]) => first!.inputs[0]));
  const renamed = !overTime && inputs.size === named.length && named.every(isOneRun);
  const all = renamed ? [[...groups]] : named;
  return all.map((own) => {
    const first = own.reduce((a, b) => (b.inputs[0]! < a.inputs[0]! ? b : a));
    return { grader: first.key.grader, groups: own, alone: all.length === 1 };
  });
}

export function ruleFor(
  { policy }: Run,
  { grader, alone }: Series,
  check: string,
): GradedCheck | null {
  const rule = policy && policyCheck(policy, check);
  if (!rule || !isGraded(rule)) return null;
  return alone || (rule.grader ?? grader) === grader ? rule : null;
}

export function isPinned({ key }: Group, rule: GradedCheck | null): boolean {
  const fits = (field: "version" | "rubric") => (rule![field] ?? key[field]) === key[field];
  return rule !== null && fits("version") && fits("rubric");
}

/** A line is held to the promise that the policy made. */
export function settingsFor({ options }: Run, check: string, rule: GradedCheck | null): Settings {
  return { ...resolveOptions(driftOptions, options, check), ...rule?.targets };
}

export function labelSourcesOf(groups: readonly Group[]): string[] {
  const labelled = groups.filter(({ labels }) => labels.length > 0);
  return [...new Set(labelled.flatMap(({ labelSources }) => labelSources))].sort();
}
