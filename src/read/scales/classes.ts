import { type Kind, NO, YES } from "../../model/scale.js";
import { isNoAnswer, isYesNo, OUTCOMES } from "../fields/words.js";
import type { Family } from "../groups/partition.js";
import { classLabels } from "../labels/meaning.js";
import {
  HAS_CONFIDENCE,
  HAS_DISTRIBUTION,
  HAS_PREDICTED,
  HAS_PROBABILITY,
  type Table,
} from "../table/table.js";
import { classBehindProbability } from "./beside-predicted.js";
import { ALL_FAILED, type Evidence } from "./evidence.js";
import { type Meaning, NO_ANSWER, UNKNOWN } from "./meaning.js";
import { passesBy, passesByDefault } from "./passing.js";
import type { Rules } from "./rules.js";
import {
  classesOfShape,
  classOf,
  copyOf,
  fits,
  fromShapes,
  fromWords,
  positiveOf,
  type Vocabulary,
  vocabularyOf,
  withPositive,
  yesNoVocabulary,
} from "./vocabulary.js";

/** The meaning of answers that name a class or give classes' probabilities: every kind but a rating. */
export function ofClasses(
  table: Table,
  family: Family,
  evidence: Evidence,
  rules: Rules,
  labelKeys: string[],
  others: readonly Meaning[],
): Meaning {
  const { form } = evidence;
  const oneNumber = form === HAS_PROBABILITY || form === HAS_CONFIDENCE;
  const columns = family.contexts.map(({ probabilityColumn }) => probabilityColumn);
  const positive = oneNumber ? positiveOf(evidence, rules, columns.find(Boolean) ?? "") : undefined;
  const ofFixedClass = oneNumber && (positive !== undefined || evidence.predicted.length === 0);
  const known = others.flatMap((other) => other.vocabulary ?? []);
  const { vocabulary, declared } = ofFixedClass
    ? {
        vocabulary:
          positive === undefined ? yesNoVocabulary() : withPositive(positive, evidence, rules),
        declared: false,
      }
    : chooseVocabulary(evidence, rules, known);

  const given = rules.pass && passesBy(vocabulary, rules.pass);
  const fallback = rules.pinned?.passing ?? rules.inRows.pass;
  const passes =
    (rules.pinned ? undefined : given) ??
    (fallback && passesBy(vocabulary, fallback)) ??
    (rules.pinned?.passing === null && !vocabulary.yesNo ? null : passesByDefault(vocabulary));
  if (passes?.length === 2 && passes[NO] !== passes[YES])
    for (const [key, outcome] of OUTCOMES)
      if (!vocabulary.index.has(key)) vocabulary.index.set(key, passes.indexOf(outcome === YES));

  const predicted = new Int32Array(table.texts.predicted.values.length).fill(NO_ANSWER);
  for (const { code, key } of evidence.predicted)
    predicted[code] = classOf(vocabulary, key) ?? (isNoAnswer(key) ? NO_ANSWER : UNKNOWN);
  const shapes: Meaning["shapes"] = [];
  for (const shape of evidence.shapes) shapes[shape.code] = classesOfShape(vocabulary, shape);

  const byConfidence =
    form === HAS_CONFIDENCE || (form === HAS_PREDICTED && evidence.hasConfidence);
  const number = form === HAS_PROBABILITY ? "probability" : byConfidence ? "confidence" : null;
  const chanceOf = ofFixedClass
    ? (vocabulary.index.get(positive ?? "yes") ?? YES)
    : form === HAS_PROBABILITY
      ? classBehindProbability(table, family, vocabulary, predicted, rules)
      : null;
  // Until a no is given, P(yes) and the answer's probability cannot be told apart.
  const saysNo = form === HAS_PROBABILITY && vocabulary.yesNo && predicted.includes(NO);
  const kind = kindOf(evidence, rules, vocabulary, number);
  const { classes, ordered } = vocabulary;
  // The check's own classes are then those of its labels, and `pass` names one of them.
  const passIsForLabels = rules.declared !== undefined && !rules.general.declared && !declared;
  return {
    scale: {
      kind,
      classes,
      ordered,
      passing: passes && classes.filter((_, at) => passes[at]),
      rankedByConfidence:
        form === ALL_FAILED
          ? (rules.pinned?.rankedByConfidence ?? false)
          : kind === "verdict" && byConfidence && rules.kind !== "deterministic",
    },
    vocabulary,
    needs:
      (form || HAS_PREDICTED) |
      (byConfidence && rules.kind !== "deterministic" ? HAS_CONFIDENCE : 0),
    number: rules.kind === "deterministic" && form === HAS_PREDICTED ? null : number,
    chanceOf,
    concentration: number === "confidence" && rules.confidenceIs === "concentration",
    readAs: {
      confidenceIs: byConfidence ? rules.confidenceIs : undefined,
      probabilityIs: saysNo ? (chanceOf === YES ? "yes" : "predicted") : rules.probabilityIs,
      positive,
    },
    predicted,
    shapes,
    labels: [],
    readLabel: classLabels(vocabulary, passes, labelKeys, rules.check),
    took: { pass: given !== undefined || passIsForLabels, declared },
  };
}

function chooseVocabulary(evidence: Evidence, rules: Rules, known: readonly Vocabulary[]) {
  const { pinned, declared, inRows, general } = rules;
  if (pinned && pinned.kind !== "rating") {
    const listed = (declared ?? inRows.declared)?.names;
    const reordered =
      listed?.length === pinned.classes.length &&
      listed.every((name) => pinned.classes.includes(name));
    const vocabulary = vocabularyOf(
      { names: pinned.classes, ordered: pinned.ordered },
      reordered ? listed : pinned.classes,
    );
    return { vocabulary, declared: true };
  }
  const named = declared && vocabularyOf(declared);
  // A judge that says only pass or fail may stand beside a grader of the check's levels.
  const verdicts =
    evidence.form === HAS_PREDICTED &&
    evidence.predicted.every(({ key }) => isYesNo(key) || isNoAnswer(key));
  if (named && (!(general.declared || verdicts) || fits(named, evidence)))
    return { vocabulary: named, declared: true };
  const vocabulary = inRows.declared
    ? vocabularyOf(inRows.declared)
    : evidence.form === HAS_DISTRIBUTION
      ? fromShapes(evidence, rules)
      : evidence.form === ALL_FAILED && known[0]
        ? copyOf(known[0])
        : fromWords(evidence, rules, known);
  return { vocabulary, declared: false };
}

function kindOf(
  { form }: Evidence,
  rules: Rules,
  { yesNo, ordered }: Vocabulary,
  number: Meaning["number"],
): Kind {
  if (form === ALL_FAILED && rules.pinned) return rules.pinned.kind;
  if (rules.kind === "deterministic" && form !== HAS_DISTRIBUTION) return "verdict";
  if (form === ALL_FAILED) return yesNo && rules.kind !== "verdict" ? "binary" : "verdict";
  if (form === HAS_DISTRIBUTION) {
    const choice = (rules.pinned?.kind ?? rules.kind) === "categorical";
    return ordered ? "ordinal" : yesNo && !choice ? "binary" : "categorical";
  }
  if (number === null || (number === "confidence" && rules.confidenceIs === undefined))
    return "verdict";
  return yesNo ? "binary" : "top-label";
}
