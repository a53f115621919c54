import type { Group } from "../../model/dataset.js";
import { InputError, quoteList, type Warning } from "../../model/errors.js";
import { type DriftOptions, driftOptions } from "../../model/options/drift.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { isGraded, pinnedScales } from "../../model/policy.js";
import { readSources } from "../../read/dataset.js";
import type { Input } from "../../read/input.js";
import { loadPolicy } from "../../read/policy.js";
import { unusedSettings } from "../measure/unused-settings.js";
import { readerWarnings } from "../pairing/labels.js";
import { fullName, goesBy, gradedGroups, unknownName } from "../pairing/names.js";
import { sourcesOf } from "../pairing/sources.js";
import { vanished } from "./findings.js";
import { type CheckTrial, type Run, seriesOf, type Trial } from "./series.js";
import type { Change, CheckDrift, Drift, GraderDrift } from "./types.js";
import { acrossVersions } from "./versions.js";
import { causeOf, weigh } from "./weigh.js";
import { overTime } from "./windows.js";

/**
 * Has a grader changed across versions, rubric edits or time, and does its policy still hold?
 * See docs/methods/drift.md.
 *
 * @example
 * const { drifted } = await drift(["january.csv", "february.csv"], { policy: "policy.json" });
 */
export async function drift(input: Input, options: DriftOptions = {}): Promise<Drift> {
  const { window, baseline, falseAlarm } = resolveOptions(driftOptions, options);
  const policy = options.policy === undefined ? null : loadPolicy(options.policy);
  const sources = sourcesOf(input);
  const request = { apart: window === undefined, ...(policy && { scales: pinnedScales(policy) }) };
  const dataset = await readSources(sources, options, request);
  const groups = gradedGroups(dataset, options).filter(
    ({ key }) =>
      !policy || !Object.hasOwn(policy.checks, key.check) || isGraded(policy.checks[key.check]!),
  );
  const warnings = [
    ...(window ? dataset.warnings : readerWarnings(dataset)),
    ...unusedSettings(dataset, options),
  ];
  if (window) warnings.push(...untimed(groups));
  else if (baseline !== undefined && !groups.some((group) => goesBy(group, baseline))) {
    throw unknownName("--baseline", baseline, groups);
  }

  const run: Run = { dataset, sources, options, policy };
  const trials = seriesOf(groups, window !== undefined).map((series) =>
    window ? overTime(run, series, window) : acrossVersions(run, series, warnings),
  );
  const checkTrials = trials.flatMap((each) => each.checks);
  const overallTrials = trials.flatMap((each) => each.overall ?? []);
  const isIdle = ({ tests, findings }: CheckTrial) =>
    tests.length === 0 && !findings.some(({ alarm }) => alarm);
  if (checkTrials.every(isIdle)) throw nothingToCompare(groups, window);

  const changes = weigh(checkTrials, overallTrials, { falseAlarm, overTime: window !== undefined });
  const checks = [
    ...checkTrials.map((trial, at) => checkResult(trial, changes[at]!)),
    ...unanswered(run, groups),
  ];
  const overall = overallTrials.map((trial, at) =>
    result(trial, changes[checkTrials.length + at]!, false),
  );
  const drifted = [...checks, ...overall].some((each) => each.drifted);
  return {
    drifted,
    window: window ?? null,
    falseAlarm,
    checks,
    overall,
    reading: dataset.reading,
    warnings,
  };
}

function result({ grader, periods, tests }: Trial, changes: Change[], found: boolean): GraderDrift {
  const drifted = found || changes.some(({ alarm }) => alarm);
  const improved = changes.some(({ outcome }) => outcome === "better");
  const calm = tests.length === 0 ? "not-compared" : improved ? "improved" : "steady";
  const sameItems = Math.max(
    0,
    ...tests.map(({ on, seenAgain = 0 }) => (on === "same" ? seenAgain : 0)),
  );
  return {
    grader,
    drifted,
    status: drifted ? "drifted" : calm,
    cause: causeOf(changes, sameItems),
    periods,
    changes,
  };
}

function checkResult(trial: CheckTrial, changes: Change[]): CheckDrift {
  const { check, slice, findings, labelSources } = trial;
  const found = findings.some(({ alarm }) => alarm);
  return {
    check,
    slice,
    ...result(trial, changes, found),
    findings,
    labelSources,
    policy: trial.standing(changes),
  };
}

/** The policy's checks that have no answers at all, unless the user chose to see only some rows. */
function unanswered({ policy, options }: Run, groups: readonly Group[]): CheckDrift[] {
  if (policy === null || resolveOptions(driftOptions, options).where.length > 0) return [];
  const answered = new Set(groups.map(({ key }) => key.check));
  return Object.entries(policy.checks).flatMap(([check, rule]): CheckDrift[] => {
    if (!isGraded(rule) || answered.has(check)) return [];
    const grader = rule.grader ?? groups[0]!.key.grader;
    const findings = [
      vanished("The policy has lines for this check, and there are no answers for it."),
    ];
    const state = { drifted: true, status: "drifted", cause: null } as const;
    return [
      {
        check,
        slice: null,
        grader,
        ...state,
        periods: [],
        changes: [],
        findings,
        labelSources: [],
        policy: null,
      },
    ];
  });
}

function untimed(groups: readonly Group[]): Warning[] {
  const [rows, timed] = [0, 1].map((needsTime) =>
    groups.reduce((sum, { answers: { length, time } }) => {
      return (
        sum +
        (needsTime ? (time?.reduce((n, at) => n + Number(!Number.isNaN(at)), 0) ?? 0) : length)
      );
    }, 0),
  );
  if (timed === 0) {
    throw new InputError(
      "--window needs the time of each answer, and none has one.",
      "Name the column with --map time=COLUMN.",
    );
  }
  if (timed === rows) return [];
  return [
    {
      code: "untimed-answers",
      message: `Answers without a time are left out: ${rows! - timed!} of ${rows}.`,
    },
  ];
}

function nothingToCompare(groups: readonly Group[], window: string | undefined): InputError {
  if (window !== undefined) {
    return new InputError(
      `No check has answers in more than one ${window}, so there is nothing to compare.`,
      "Use a shorter --window or an earlier --baseline, or wait for more answers.",
    );
  }
  return new InputError(
    `There is one version of each grader (${quoteList([...new Set(groups.map(fullName))])}), so there is nothing to compare.`,
    "Add another version's file, watch over time with --window day, or check labels against a --policy. For two graders, use `calibrant compare`.",
  );
}
