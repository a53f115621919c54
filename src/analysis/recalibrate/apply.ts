import { CONTENT_COLUMNS, HASH_COLUMN } from "../../model/content-columns.js";
import type { Dataset, Group } from "../../model/dataset.js";
import { InputError, quoteList, type Warning } from "../../model/errors.js";
import { type MapFile, mapName } from "../../model/map.js";
import { versionWithMap } from "../../model/map-version.js";
import { type ApplyOptions, applyOptions } from "../../model/options/recalibrate.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { isDeterministic } from "../../model/suite.js";
import { readDataset } from "../../read/dataset.js";
import { plainName } from "../../read/fields/names.js";
import type { Input } from "../../read/input.js";
import { loadMaps } from "../../read/map-file.js";
import { type Converted, convertedOf } from "../convert.js";
import { findFitted, markFitted } from "./fitted-items.js";
import { withMappedAnswers } from "./mapped-answers.js";
import { mapFor, scalesOf } from "./pins.js";

/** What the gate shows a reviewer, and where each label came from. */
const CARRIED_OVER = [...CONTENT_COLUMNS, HASH_COLUMN, "state_hash", "label_source"];

const NOTES = {
  "no-map": (checks: string) => `There is no map for ${checks}, so those answers are as they were.`,
  "labels-fitted-map": (checks: string) =>
    `For ${checks}, the labels that fitted the map are left out and their rows marked, so that no band is certified on them.`,
  "fitted-unknown": (checks: string) =>
    `For ${checks}, without an item column in both inputs nothing shows which rows fitted the map, so no label counts. If none did, add --new-items.`,
};

/**
 * The answers as standard rows, recalibrated. Their version names the map, and the labels that
 * fitted it are left out.
 *
 * @param maps A saved file's path, or the result of `recalibrate`.
 */
export async function applyMaps(
  input: Input,
  maps: string | MapFile,
  options: ApplyOptions = {},
): Promise<Converted> {
  return convertedOf(await readRecalibrated(input, maps, options));
}

export async function readRecalibrated(
  input: Input,
  source: string | MapFile,
  options: ApplyOptions,
): Promise<Dataset> {
  const { newItems } = resolveOptions(applyOptions, options);
  const maps = loadMaps(source);
  const request = { scales: scalesOf(maps), keep: CARRIED_OVER };
  const dataset = withoutRawAnswers(
    await readDataset(input, { ...options, by: undefined }, request),
  );
  const checks = dataset.groups.map(({ key }) => key.check);
  if (!maps.some(({ check }) => checks.includes(check))) throw noMapFits(checks, maps);

  const noted = new Map<keyof typeof NOTES, Set<string>>();
  const groups = dataset.groups.flatMap((given, index): Group[] => {
    const { check, version } = given.key;
    const note = (code: keyof typeof NOTES) =>
      noted.set(code, (noted.get(code) ?? new Set()).add(check));
    const map = mapFor(given, maps, options);
    // A file's name must not become the grader's, or a policy would pin it.
    const isSole = checks[index - 1] !== check && checks[index + 1] !== check;
    const key = { ...given.key, grader: given.graderNamed || !isSole ? given.key.grader : "" };
    if (map === null && !isDeterministic(options, check)) note("no-map");
    if (map === null || map.curve.method === "none") return [{ ...given, key }];

    const { counts, assumed } = findFitted(dataset, given, map.fitted, newItems);
    if (assumed) note("fitted-unknown");
    else if (counts.some((count) => count > 0)) note("labels-fitted-map");
    const renamed = { ...given, key: { ...key, version: versionWithMap(version, mapName(map)) } };
    return markFitted(dataset, withMappedAnswers(renamed, map), counts);
  });
  const warnings = [...noted].map(
    ([code, named]): Warning => ({ code, message: NOTES[code](quoteList([...named])) }),
  );
  return { ...dataset, groups, warnings: [...dataset.warnings, ...warnings] };
}

/** A column such as `output` may have held the answer, which a reviewer must not be shown. */
function withoutRawAnswers(dataset: Dataset): Dataset {
  const read = dataset.reading.sources
    .flatMap(({ fields }) => Object.values(fields))
    .map((column) => plainName(column.split(/[.[]/)[0]!));
  const groups = dataset.groups.map((group) => {
    const kept = [...(group.answers.extra ?? [])].filter(
      ([name]) => !read.includes(plainName(name)),
    );
    return { ...group, answers: { ...group.answers, extra: new Map(kept) } };
  });
  return { ...dataset, groups };
}

function noMapFits(checks: string[], maps: MapFile["maps"]): InputError {
  const mapped =
    maps.length === 0
      ? "The file holds no map"
      : `The maps are for ${quoteList(maps.map(({ check }) => check))}`;
  return new InputError(
    `${mapped}, and the answers are to ${quoteList([...new Set(checks)])}.`,
    "Name the check with --set check=NAME, or fit maps for these answers.",
  );
}
