import type { Group } from "../../model/dataset.js";
import { InputError, quoteList, type Warning } from "../../model/errors.js";
import { type CompareOptions, compareOptions } from "../../model/options/compare.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { reportProgress } from "../../model/progress.js";
import { readSources } from "../../read/dataset.js";
import { type Input, type Source, sourcesOf } from "../../read/input.js";
import { unusedSettings } from "../measure/unused-settings.js";
import { withoutStrays } from "../pairing/failures.js";
import { conflictWarning, readerWarnings } from "../pairing/labels.js";
import { matchItems } from "../pairing/match.js";
import { gradedGroups } from "../pairing/groups.js";
import { identify } from "../pairing/names.js";
import { compareGroups } from "./check.js";
import { type Contest, contestsOf } from "./contenders.js";
import type { CheckComparison, Comparison, SwitchVerdict } from "./types.js";

const GRAVEST_FIRST: SwitchVerdict[] = ["keep", "inconclusive", "switch"];

/**
 * Can the old grader be replaced by the new one? A verdict for each check, on the items that both
 * answered.
 *
 * @example
 * const { checks } = await compare("old.csv", "new.csv");
 * const inOneTable = await compare(rows, { baseline: "owl-judge", candidate: "kestrel" });
 */
export function compare(old: Source, next: Input, options?: CompareOptions): Promise<Comparison>;
export function compare(input: Input, options?: CompareOptions): Promise<Comparison>;
export function compare(
  first: Input,
  second: Input | CompareOptions = {},
  options: CompareOptions = {},
): Promise<Comparison> {
  return isOptions(second)
    ? compareSources(sourcesOf(first), second)
    : compareSources([...sourcesOf(first), ...sourcesOf(second)], options);
}

/** Columns and frames are plain objects too, but hold arrays under names that are no options. */
export function isOptions(given: Input | CompareOptions): given is CompareOptions {
  if (typeof given === "string" || Symbol.iterator in given || Symbol.asyncIterator in given) {
    return false;
  }
  if ("columns" in given && "values" in given) return false;
  return !Object.entries(given).some(
    ([name, value]) =>
      !(name in compareOptions) && (Array.isArray(value) || ArrayBuffer.isView(value)),
  );
}

async function compareSources(
  sources: readonly Source[],
  options: CompareOptions,
): Promise<Comparison> {
  const named = resolveOptions(compareOptions, options);
  const dataset = await readSources(sources, options, { apart: true });
  const warnings = [...readerWarnings(dataset), ...unusedSettings(dataset, options)];
  const { groups } = withoutStrays(gradedGroups(dataset, options), warnings);
  const contests = contestsOf(groups, named, sources.length);
  const checks = contests.flatMap(({ baseline, candidates, absent }, done) => {
    reportProgress("Comparing checks", done, contests.length);
    const { check, slice } = baseline.key;
    const settings = resolveOptions(compareOptions, options, check);
    const [own, ...others] = identify([baseline, ...candidates, ...absent], sources);
    return others.map((identity, at): CheckComparison => {
      const { verdict, ...outcome } = compareGroups(
        dataset,
        baseline,
        candidates[at] ?? null,
        settings,
      );
      return { check, slice, verdict, baseline: own!, candidate: identity, ...outcome };
    });
  });
  if (checks.every(({ items }) => items.paired === 0)) throw cannotPair(contests);
  return {
    verdict: GRAVEST_FIRST.find((wanted) => checks.some(({ verdict }) => verdict === wanted))!,
    checks,
    reading: dataset.reading,
    warnings: [...warnings, ...newChecks(groups, checks), ...conflicts(checks)],
  };
}

function cannotPair(contests: readonly Contest[]): InputError {
  const { baseline, candidates } = contests.find((contest) => contest.candidates.length > 0)!;
  if (matchItems(baseline, candidates[0]!) !== null) {
    return new InputError(
      "The graders have no item in common, so they cannot be paired.",
      "Run both on the same items, under the same names. For two sets of items, use `calibrant drift`.",
    );
  }
  const counted = [baseline, candidates[0]!].some(({ items }) => items.count.some((n) => n > 1));
  return new InputError(
    `Graders are compared item by item, and ${counted ? "a table of counts" : "rows without an item"} cannot be paired.`,
    "Give a row for each item, with its name in an `item` column or in one named by --map item=COLUMN.",
  );
}

function newChecks(groups: readonly Group[], checks: readonly CheckComparison[]): Warning[] {
  const compared = new Set(checks.map(({ check }) => check));
  const added = [...new Set(groups.map(({ key }) => key.check))].filter(
    (name) => !compared.has(name),
  );
  if (added.length === 0) return [];
  const message = `The baseline does not answer ${quoteList(added)}, so there is nothing to compare there.`;
  return [{ code: "check-without-baseline", message }];
}

function conflicts(checks: readonly CheckComparison[]): Warning[] {
  const remedy = "Each counts half, for both graders.";
  return checks
    .filter(({ items }) => items.conflicts > 0)
    .map(({ check, items }) => conflictWarning(check, items.conflicts, remedy));
}
