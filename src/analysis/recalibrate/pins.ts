import type { Group } from "../../model/dataset.js";
import { decideCheck } from "../../model/decide.js";
import { InputError, quote } from "../../model/errors.js";
import type { StoredMap } from "../../model/map.js";
import { mapNamedIn } from "../../model/map-version.js";
import type { PinnedScale, Scale } from "../../model/scale.js";
import { fingerprintOf } from "../../model/suite.js";

const REFIT =
  "Fit a map on these answers with `calibrant recalibrate`, or leave them out with --where.";

/** For reading new answers as the fitted ones were read. Graders that differ on a check pin none. */
export function scalesOf(maps: readonly StoredMap[]): Map<string, PinnedScale> {
  const pins = maps.map(({ check, scale, readAs }) => [check, { ...scale, readAs }] as const);
  const scales = new Map(pins);
  for (const [check, scale] of pins) {
    if (JSON.stringify(scale) !== JSON.stringify(scales.get(check))) scales.delete(check);
  }
  return scales;
}

/** The map that is pinned to this group. Null if there is none for its check. */
export function mapFor(
  group: Group,
  maps: readonly StoredMap[],
  options: object,
): StoredMap | null {
  const { check, version } = group.key;
  const subject = `The answers to ${quote(check)}`;
  const rivals = maps.filter((map) => map.check === check);
  if (rivals.length === 0) return null;
  if (mapNamedIn(version) !== null) {
    const remedy = "Apply the maps to the grader's own answers.";
    throw new InputError(
      `${subject} are recalibrated already, as version ${quote(version)}.`,
      remedy,
    );
  }
  const misfits = rivals.map((map) => misfit(group, map, fingerprintOf(options, check)));
  const fitting = rivals.filter((_, at) => misfits[at] === null);
  const own = fitting.filter(({ source }) => fitting.length === 1 || source === group.key.grader);
  if (own.length === 1) return own[0]!;
  if (fitting.length === 0) throw new InputError(`${subject} ${misfits[0]}.`, REFIT);
  throw new InputError(
    `${subject} fit ${fitting.length} maps, whose graders have no names.`,
    "Fit and apply them with a grader column, or with --set grader=NAME.",
  );
}

/** By the gate's own test of a pin, so that maps and policies never disagree on one. */
function misfit({ key, graderNamed, scale }: Group, map: StoredMap, fingerprint: string | null) {
  const stated = { ...key, grader: graderNamed ? key.grader : null };
  const rule = { ...map, failBelow: null, passAt: null };
  const { reason } = decideCheck(
    key.check,
    rule,
    [{ ...stated, score: 0, misfit: null }],
    fingerprint,
  );
  const field = (["grader", "version", "rubric"] as const).find((one) => reason === `other-${one}`);
  if (field === undefined) {
    return describe(scale) === describe(map.scale)
      ? null
      : `are ${describe(scale)}, and the map is for ${describe(map.scale)}`;
  }
  if ((map[field] ?? stated[field]) === stated[field])
    return "are to another question than the map was fitted on";
  const name = (value: unknown) => (value === null ? `no ${field}` : `${field} ${quote(value)}`);
  return `state ${name(stated[field])}, and the map is for ${name(map[field])}`;
}

/** A top-label grader's classes are only those seen so far, and a rating's are its labels. */
function describe({ kind, classes, rankedByConfidence }: Scale): string {
  if (kind === "ordinal" || kind === "categorical")
    return `${kind} over ${JSON.stringify(classes)}`;
  return rankedByConfidence ? `${kind} by confidence` : kind;
}
