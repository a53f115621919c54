import { applyCurve, applyTemperature } from "../../model/curve.js";
import { answerAt, type Group, isFailure } from "../../model/dataset.js";
import { mode } from "../../model/distribution.js";
import type { StoredMap } from "../../model/map.js";
import {
  type Answer,
  NO,
  passingFlags,
  type Scale,
  statesProbabilities,
  YES,
} from "../../model/scale.js";
import { scorer } from "../../model/score.js";

type Mapping = (answer: Answer, score: number) => Answer;

const PASS_OR_FAIL: Scale = {
  kind: "binary",
  classes: ["no", "yes"],
  ordered: false,
  passing: ["yes"],
  rankedByConfidence: false,
};

/** The group with every answer put through the map. Failures stay failures. */
export function withMappedAnswers(group: Group, map: StoredMap): Group {
  const { answers, labels } = group;
  const scale = scaleAfter(group.scale, map);
  const mapping = mappingOf(group.scale, scale, map);
  const scoreOf = scorer(scale);
  const mapped = {
    ...answers,
    score: answers.score.slice(),
    predicted: answers.predicted.slice(),
    value: answers.value.slice(),
    distribution: answers.distribution?.slice() ?? null,
    // The grader's confidence described the answer as it was.
    confidence: null,
  };
  for (let row = 0; row < answers.length; row++) {
    if (isFailure(answers, row)) continue;
    const answer = mapping(answerAt(group, row), answers.score[row]!);
    mapped.score[row] = scoreOf(answer);
    mapped.predicted[row] = answer.predicted;
    mapped.value[row] = answer.value;
    if (answer.distribution)
      mapped.distribution!.set(answer.distribution, row * scale.classes.length);
  }
  const labelled = scale === PASS_OR_FAIL ? Int32Array.from(labels.passes) : labels.class;
  return { ...group, scale, answers: mapped, labels: { ...labels, class: labelled } };
}

/** A rating or a confidence becomes a probability, and so another kind of answer. */
function scaleAfter(scale: Scale, { of }: StoredMap): Scale {
  if (statesProbabilities(scale)) return scale;
  const kept = { ...scale, rankedByConfidence: false };
  if (of === "top-answer") return { ...kept, kind: "top-label" };
  const isYesNo = scale.kind === "verdict" && scale.classes.join() === PASS_OR_FAIL.classes.join();
  return isYesNo ? { ...kept, kind: "binary" } : PASS_OR_FAIL;
}

function mappingOf(before: Scale, after: Scale, { of, curve }: StoredMap): Mapping {
  if (of === "distribution" && curve.method === "temperature") {
    return ({ distribution, predicted }) => {
      const flattened = applyTemperature(curve, distribution!);
      return { predicted, value: flattened[predicted]!, distribution: flattened };
    };
  }
  if (of === "yes") return ({ value }) => binary(applyCurve(curve, value));
  if (of === "top-answer")
    return (answer) => ({ ...answer, value: applyCurve(curve, answer.value) });
  const passes = passingFlags(after)!;
  return ({ predicted, distribution }, score) => {
    const chance = applyCurve(curve, score);
    const chanceOf = (index: number) => (passes[index] ? chance : 1 - chance);
    if (after.kind === "binary") return binary(chanceOf(YES));
    if (before.kind === "top-label") return { predicted, value: chanceOf(predicted), distribution };
    const shifted = withPassingMass(distribution!, passes, chanceOf);
    return { predicted: mode(shifted), value: shifted[mode(shifted)]!, distribution: shifted };
  };
}

function binary(chanceOfYes: number): Answer {
  return { predicted: chanceOfYes >= 0.5 ? YES : NO, value: chanceOfYes, distribution: null };
}

/** Each side's classes share its new chance as they shared the old, or evenly if that was 0. */
function withPassingMass(
  distribution: ArrayLike<number>,
  passes: readonly boolean[],
  chanceOfSide: (index: number) => number,
): number[] {
  const sides = [false, true].map((side) => ({
    mass: passes.reduce((sum, one, at) => sum + (one === side ? distribution[at]! : 0), 0),
    classes: passes.filter((one) => one === side).length,
  }));
  return passes.map((side, at) => {
    const { mass, classes } = sides[Number(side)]!;
    return chanceOfSide(at) * (mass > 0 ? distribution[at]! / mass : 1 / classes);
  });
}
