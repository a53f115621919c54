import type { Group } from "../../model/dataset.js";
import { InputError, quote } from "../../model/errors.js";
import { readOptions } from "../../model/options/read.js";
import { checkSettings } from "../../model/options/resolve.js";
import {
  type DeterministicCheck,
  type GradedCheck,
  isFingerprint,
  type PolicyEvidence,
  type Side,
  type SideEvidence,
} from "../../model/policy.js";
import { YES } from "../../model/scale.js";
import { extent } from "../../stats/extent.js";
import { keyOf, OUTCOMES, YES_NO } from "../../read/fields/words.js";
import type { Estimate } from "../../stats/estimate.js";
import type { Band, BandSide } from "../band/types.js";
import { countsOf } from "../measure/counts.js";

const SIDES: Side[] = ["fail", "pass", "accept"];

/** @param fingerprint Of the check's question as it is written now. */
export function gradedEntry(
  group: Group,
  band: Band,
  withProvisional: boolean,
  fingerprint: string | null,
): GradedCheck {
  const { grader, version, rubric } = group.key;
  const provisional = SIDES.filter(
    (side) => withProvisional && band[side]?.status === "provisional",
  );
  const lineOf = (side: Side, certified: number | null) =>
    provisional.includes(side) ? band[side]!.line : certified;
  const ratings = group.scale.kind === "rating" ? extent(group.answers.score) : null;
  return {
    failBelow: lineOf("fail", band.failBelow),
    passAt: lineOf("pass", band.passAt),
    ...(band.accept && { acceptAt: lineOf("accept", band.acceptAt) }),
    provisional,
    grader: group.graderNamed ? grader : null,
    version,
    rubric,
    fingerprint: isFingerprint(rubric) ? rubric : fingerprint,
    scale: group.scale,
    ...(ratings?.every(Number.isFinite) && { ratings }),
    ...(group.readAs && { readAs: group.readAs }),
    targets: band.targets,
    evidence: evidenceOf(group, band),
  };
}

/** Only the check's own `pass` counts: a `--pass no` for the graders must not invert the tests. */
export function deterministicEntry(options: object, check: string): DeterministicCheck {
  const { pass } = checkSettings(options, check);
  if (pass === undefined || pass === null) return { type: "deterministic" };
  const word = keyOf(readOptions.pass.parse(pass)?.join() ?? "");
  const passing = YES_NO.get(word) ?? OUTCOMES.get(word);
  if (passing !== undefined) return { type: "deterministic", pass: passing === YES ? "yes" : "no" };
  throw new InputError(
    `Check ${quote(check)} is deterministic, and its pass is ${quote(pass)}.`,
    "It must be yes or no.",
  );
}

function evidenceOf(group: Group, band: Band): PolicyEvidence {
  const { items, labelled } = countsOf(group);
  const sides = SIDES.flatMap((name) => (band[name] ? [[name, sideOf(band[name])] as const] : []));
  return {
    items,
    labelled,
    labelSources: group.labelSources,
    badShare: briefly(band.badShare),
    missed: briefly(band.missed),
    ...Object.fromEntries(sides),
  };
}

function sideOf({ status, line, items, errors, bound }: BandSide): SideEvidence {
  return { status, line, items, errors, bound: bound === null ? null : rounded(bound) };
}

function briefly(estimate: Estimate): PolicyEvidence["badShare"] {
  if (estimate.value === null) return null;
  return {
    value: rounded(estimate.value),
    low: rounded(estimate.low),
    high: rounded(estimate.high),
  };
}

/** A policy is read in diffs, where the last digits of a double are only noise. */
function rounded(share: number): number {
  return Number(share.toPrecision(4));
}
