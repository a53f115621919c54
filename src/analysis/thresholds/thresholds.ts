import type { Dataset, Group } from "../../model/dataset.js";
import { InputError, quote, quoteList, type Warning } from "../../model/errors.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type ThresholdsOptions, thresholdsOptions } from "../../model/options/thresholds.js";
import {
  hasLine,
  isFingerprint,
  isGraded,
  policyCheck,
  POLICY_FORMAT,
  type Policy,
  type PolicyCheck,
} from "../../model/policy.js";
import { checkNames, fingerprintOf, isDeterministic } from "../../model/suite.js";
import { readDataset } from "../../read/dataset.js";
import { naturalOrder } from "../../read/fields/words.js";
import type { Input } from "../../read/input.js";
import { loadPolicy } from "../../read/policy.js";
import { findBand } from "../band/band.js";
import type { Band } from "../band/types.js";
import { unusedSettings } from "../measure/unused-settings.js";
import { labelWeights } from "../sampling/weights.js";
import { changesBetween } from "./changes.js";
import { deterministicEntry, gradedEntry } from "./entries.js";
import { requireOnePerCheck } from "./one-per-check.js";
import type { PolicyDraft } from "./types.js";

/**
 * The policy for `gate`: each check's band, pinned to the grader, version and rubric behind it.
 *
 * @example
 * const policy = await thresholds("labelled.csv", { maxFalsePass: 0.02 });
 */
export async function thresholds(input: Input, options: ThresholdsOptions = {}): Promise<Policy> {
  return (await draftPolicy(input, options)).policy;
}

export async function draftPolicy(
  input: Input,
  { policy: source, ...options }: ThresholdsOptions,
): Promise<PolicyDraft> {
  resolveOptions(thresholdsOptions, options);
  const earlier = source === undefined ? null : loadPolicy(source);
  const dataset = await readDataset(input, { ...options, by: undefined });
  const groups = dataset.groups.filter(({ key }) => !isDeterministic(options, key.check));
  requireOnePerCheck(groups);
  if (earlier) requireLabelsToReplace(earlier, groups);

  const bands = new Map<string, Band>();
  const fresh = new Map<string, PolicyCheck>();
  for (const group of groups) {
    const { check } = group.key;
    const settings = resolveOptions(thresholdsOptions, options, check);
    const { band } = findBand(dataset, group, labelWeights(group, settings), settings);
    bands.set(check, band);
    fresh.set(check, gradedEntry(group, band, settings.provisional, fingerprintOf(options, check)));
  }
  for (const check of checkNames(options)) {
    if (isDeterministic(options, check)) fresh.set(check, deterministicEntry(options, check));
  }

  const kept = Object.entries(earlier?.checks ?? {}).filter(([check]) => !fresh.has(check));
  const checks = [...fresh, ...kept].sort(([a], [b]) => naturalOrder(a, b));
  const policy: Policy = { format: POLICY_FORMAT, checks: Object.fromEntries(checks) };
  return {
    policy,
    bands,
    kept: kept.map(([check]) => check),
    changes: earlier && changesBetween(earlier, policy),
    reading: dataset.reading,
    warnings: warningsAbout(dataset, groups, options),
  };
}

/** A forgotten --labels must not erase lines that labels earned. */
function requireLabelsToReplace(earlier: Policy, groups: Group[]): void {
  for (const { key, labels } of groups) {
    const rule = policyCheck(earlier, key.check);
    if (labels.length > 0 || !rule || !isGraded(rule) || !hasLine(rule)) continue;
    throw new InputError(
      `Check ${quote(key.check)} has lines in the policy, but no labels here to draw new ones from.`,
      "Add the labels with --labels, or delete the check from the policy to start afresh.",
    );
  }
}

function warningsAbout(dataset: Dataset, groups: Group[], options: object): Warning[] {
  const warning = (
    code: string,
    applies: (group: Group) => boolean,
    say: (checks: string) => string,
  ) => {
    const checks = groups.filter(applies).map(({ key }) => key.check);
    return checks.length === 0 ? [] : [{ code, message: say(quoteList(checks)) }];
  };
  const answersEarlierQuestion = ({ key }: Group) => {
    const current = fingerprintOf(options, key.check);
    return current !== null && isFingerprint(key.rubric) && key.rubric !== current;
  };
  return [
    ...dataset.warnings,
    ...unusedSettings(dataset, options),
    ...warning(
      "no-version",
      ({ key }) => key.version === null,
      (checks) =>
        `The answers for ${checks} state no version, so the gate cannot notice a new one. Add a version column.`,
    ),
    ...warning(
      "earlier-rubric",
      answersEarlierQuestion,
      (checks) =>
        `The question of ${checks} was edited after these answers were given, so the gate will review every item. Grade the labelled items again.`,
    ),
  ];
}
