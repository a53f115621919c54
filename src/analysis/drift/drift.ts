import type { Group } from "../../model/dataset.js";
import { InputError, quote, quoteList, type Warning } from "../../model/errors.js";
import { type DriftOptions, driftOptions } from "../../model/options/drift.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { isGraded, type Policy, pinnedScales, policyCheck } from "../../model/policy.js";
import { readSources } from "../../read/dataset.js";
import { type Input, sourcesOf } from "../../read/input.js";
import { loadPolicy } from "../../read/policy.js";
import { unusedSettings } from "../measure/unused-settings.js";
import { withoutStrays } from "../pairing/failures.js";
import { readerWarnings } from "../pairing/labels.js";
import { gradedGroups } from "../pairing/groups.js";
import { fullName, goesBy, unknownName } from "../pairing/names.js";
import { untimed } from "./calendar.js";
import { resultsOf } from "./results.js";
import { type Run, type SeriesTrials, seriesOf } from "./series.js";
import type { Drift, Window } from "./types.js";
import { unanswered } from "./vanished.js";
import { acrossVersions } from "./versions.js";
import { overTime } from "./windows.js";

/**
 * Has a grader changed across versions, rubric edits or time, and does its policy still hold?
 * See docs/methods/drift.md.
 *
 * @example
 * const { drifted } = await drift(["january.csv", "february.csv"], { policy: "policy.json" });
 */
export async function drift(input: Input, options: DriftOptions = {}): Promise<Drift> {
  const settings = resolveOptions(driftOptions, options);
  const { window = null, falseAlarm } = settings;
  const policy = options.policy === undefined ? null : loadPolicy(options.policy);
  const sources = sourcesOf(input);
  const request = { apart: window === null, ...(policy && { scales: pinnedScales(policy) }) };
  const dataset = await readSources(sources, options, request);
  const groups = gradedGroups(dataset, options).filter((group) => isWatched(group, policy));
  const run: Run = { dataset, sources, options, settings, policy };
  const warnings = [
    ...(window ? dataset.warnings : readerWarnings(dataset)),
    ...unusedSettings(dataset, options),
  ];

  const trials = window
    ? byWindow(run, groups, window, warnings)
    : byVersion(run, groups, warnings);
  const answered = trials.flatMap((each) => each.checks);
  if (answered.length === 0) {
    throw new InputError(
      "There are no graded answers to watch.",
      "Check --baseline, --where and the checks' types.",
    );
  }
  // A check is not gone just because the user chose to see other rows.
  const gone = policy && settings.where.length === 0 ? unanswered(policy, answered) : [];
  const { checks, overall } = resultsOf(
    [...answered, ...gone],
    trials.flatMap((each) => each.overall ?? []),
    settings,
  );
  const drifted = [...checks, ...overall].some((each) => each.drifted);
  // A log's first day, or a policy's, has nothing to compare yet. One version alone never will.
  if (!window && !policy && checks.every(({ status }) => status === "not-compared"))
    throw oneVersion(groups);
  // The other way round, an improvement is a fall.
  const improved = [...checks, ...overall].some(({ status }) => status === "improved");
  const guessed = answered.find(({ guessedBaseline }) => guessedBaseline !== undefined);
  if (improved && !drifted && guessed) throw unknownOrder(guessed.guessedBaseline!);
  return { drifted, window, falseAlarm, checks, overall, reading: dataset.reading, warnings };
}

function isWatched({ key }: Group, policy: Policy | null): boolean {
  const rule = policy && policyCheck(policy, key.check);
  return !rule || isGraded(rule);
}

function byWindow(run: Run, groups: Group[], window: Window, warnings: Warning[]): SeriesTrials[] {
  warnings.push(...untimed(groups));
  return seriesOf(groups, true).map((series) => overTime(run, series, window));
}

function byVersion(run: Run, all: Group[], warnings: Warning[]): SeriesTrials[] {
  const { groups, strays } = withoutStrays(all, warnings);
  const { baseline } = run.settings;
  if (baseline !== undefined && !groups.some((group) => goesBy(group, baseline))) {
    throw unknownName("--baseline", baseline, groups);
  }
  return seriesOf(groups, false).map((series) => acrossVersions(run, series, strays, warnings));
}

function unknownOrder(first: string): InputError {
  return new InputError(
    `One version does better than ${quote(first)}, and nothing shows which of them came first.`,
    "Name the earlier one with --baseline, or give each its own file, the earlier first.",
  );
}

function oneVersion(groups: readonly Group[]): InputError {
  return new InputError(
    `No check has two versions of one grader, so there is nothing to compare. The answers come from ${quoteList([...new Set(groups.map(fullName))])}.`,
    "Add another version's file, watch over time with --window day, or check labels against a --policy. For two graders, use `calibrant compare`.",
  );
}
