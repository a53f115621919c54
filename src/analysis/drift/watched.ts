import type { Group } from "../../model/dataset.js";
import type { GradedCheck } from "../../model/policy.js";
import { statesProbabilities } from "../../model/scale.js";
import { ownVerdict } from "../measure/terms.js";
import type { Graded } from "../pairing/graded.js";
import {
  agreement,
  blocked,
  brier,
  failures,
  type Measure,
  missed,
  outcomeOf,
} from "../pairing/measures.js";
import type { Frame } from "./frame.js";
import type { MeasureName } from "./types.js";

interface Watch {
  /** Which way is worse; 0 if neither is. */
  worse: 1 | -1 | 0;
  /** Its part of the false-alarm risk. Agreement has most, as the figure that matters most. */
  claim: number;
  /** Measured from 0 to 1, for a figure that runs from -1 to 1. */
  signed?: boolean;
  of: (graded: Graded, frame: Frame) => Measure | null;
}

const [FAIL, PASS, REVIEW] = [0, 1, 2];

/** What the policy does with an answer, an accepted one counting as passed. */
export function zoneOf({ answers }: Group, { failBelow, passAt, acceptAt }: GradedCheck) {
  const [low, high] = [failBelow ?? -Infinity, passAt ?? acceptAt ?? Infinity];
  return (row: number) =>
    answers.score[row]! < low ? FAIL : answers.score[row]! >= high ? PASS : REVIEW;
}

function unlabelled(value: (row: number) => number, failure = Number.NaN): Measure {
  return { value: (_, row) => value(row), failure, labelled: false };
}

function zoneShare(wanted: number): Watch["of"] {
  return ({ group }, { rule }) => {
    const decide = rule ? zoneOf(group, rule) : wanted === PASS ? ownVerdict(group) : null;
    return decide && unlabelled((row) => Number(decide(row) === wanted));
  };
}

function wrongBeyond(wanted: number): Watch["of"] {
  return (graded, { rule }) => {
    const good = outcomeOf(graded);
    if (!rule || !good) return null;
    const zone = zoneOf(graded.group, rule);
    // As a band is certified: by the majority of raters.
    const value = (item: number, row: number) => {
      const isGood = (Math.sign(good(item, row) - 0.5) + 1) / 2;
      return zone(row) !== wanted ? Number.NaN : wanted === PASS ? 1 - isGood : isGood;
    };
    return { value, failure: Number.NaN, labelled: true };
  };
}

function overconfidence(graded: Graded): Measure | null {
  const { scale, answers } = graded.group;
  const right = agreement(graded);
  if (!right || !statesProbabilities(scale)) return null;
  const ofClass = graded.terms !== null && scale.kind !== "binary";
  const stated = (row: number) =>
    ofClass ? answers.value[row]! : likelierSide(answers.score[row]!);
  const value = (item: number, row: number) => (1 + stated(row) - right.value(item, row)) / 2;
  return { value, failure: Number.NaN, labelled: true };
}

function badShare({ group: { items, scale } }: Graded): Measure | null {
  const value = (item: number) => 1 - items.passShare[item]!;
  return scale.passing && { value, failure: value, labelled: true };
}

function score({ group }: Graded, { range }: Frame): Measure | null {
  return (
    range && unlabelled((row) => (group.answers.score[row]! - range[0]) / (range[1] - range[0]))
  );
}

/** Scores that close in on one half, or spread from it, leave their mean where it was. */
function confidence({ group: { scale, answers } }: Graded, { range }: Frame): Measure | null {
  if (range === null || scale.passing === null || !statesProbabilities(scale)) return null;
  return unlabelled((row) => likelierSide(answers.score[row]!));
}

function likelierSide(score: number): number {
  return Math.max(score, 1 - score);
}

/** How near the policy's decision is to the label, a review being half way. */
export function rightDecision(graded: Graded, rule: GradedCheck): Measure | null {
  const good = outcomeOf(graded);
  if (!good) return null;
  const zone = zoneOf(graded.group, rule);
  const value = (item: number, row: number) =>
    zone(row) === REVIEW ? 0.5 : zone(row) === PASS ? good(item, row) : 1 - good(item, row);
  return { value, failure: Number.NaN, labelled: true };
}

function usualAnswer({ group: { scale, answers } }: Graded, { usual }: Frame): Measure | null {
  const index = scale.classes.indexOf(usual ?? "");
  return usual === null
    ? null
    : unlabelled((row) => Number(index >= 0 && answers.predicted[row] === index));
}

/** Every figure that is tested. */
export const WATCHES: Record<MeasureName, Watch> = {
  agreement: { worse: -1, claim: 12, of: agreement },
  missed: { worse: 1, claim: 2, of: missed },
  blocked: { worse: 1, claim: 1, of: blocked },
  brier: { worse: 1, claim: 1, of: brier },
  overconfidence: { worse: 0, claim: 1, signed: true, of: overconfidence },
  badShare: { worse: 0, claim: 1, of: badShare },
  falsePass: { worse: 1, claim: 3, of: wrongBeyond(PASS) },
  falseFail: { worse: 1, claim: 1, of: wrongBeyond(FAIL) },
  score: { worse: 0, claim: 1, of: score },
  confidence: { worse: 0, claim: 1, of: confidence },
  passed: { worse: 0, claim: 1, of: zoneShare(PASS) },
  reviewed: { worse: 0, claim: 0.5, of: zoneShare(REVIEW) },
  failed: { worse: 0, claim: 0.5, of: zoneShare(FAIL) },
  usualAnswer: { worse: 0, claim: 1, of: usualAnswer },
  flips: { worse: 1, claim: 1, of: () => null },
  failures: { worse: 1, claim: 1, of: failures },
};

export const MEASURES = Object.keys(WATCHES) as MeasureName[];

/** Those that are held only to the policy's targets. */
export function isPromise(measure: MeasureName): boolean {
  return measure === "falsePass" || measure === "falseFail";
}
