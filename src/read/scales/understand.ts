import { InputError, quote, quoteList } from "../../model/errors.js";
import { type Kind, NO, type Scale, YES } from "../../model/scale.js";
import { isNoAnswer, isNothing, keyOf, OUTCOMES } from "../fields/words.js";
import type { Family } from "../groups/partition.js";
import { classLabels, type Label, type LabelReader } from "../labels/meaning.js";
import {
  HAS_CONFIDENCE,
  HAS_DISTRIBUTION,
  HAS_PREDICTED,
  HAS_PROBABILITY,
  HAS_RATING,
  type Table,
} from "../table/table.js";
import { classBehindProbability } from "./beside-predicted.js";
import type { Evidence } from "./evidence.js";
import { passesBy, passesByDefault } from "./passing.js";
import { passNumber, ratingScale } from "./rating.js";
import type { Rules } from "./rules.js";
import {
  classesOfShape,
  classOf,
  fits,
  fromShapes,
  fromWords,
  positiveOf,
  type Vocabulary,
  vocabularyOf,
  withPositive,
  yesNoVocabulary,
} from "./vocabulary.js";

/** How a family's rows become answers and labels. */
export interface Meaning {
  scale: Scale;
  vocabulary: Vocabulary | null;
  /** The `HAS_` bits that a row needs to be an answer. */
  needs: number;
  /** The column that holds the answer's number, if it has one. */
  number: "probability" | "rating" | "confidence" | null;
  /** The class that this number is the chance of; null for whichever was predicted. */
  chanceOf: number | null;
  /** The number is a Choice's concentration, and not yet a probability. */
  concentration: boolean;
  /** By code: the class, or `NO_ANSWER` or `UNKNOWN`. */
  predicted: Int32Array;
  /** By code: the class of each probability; undefined if they do not fit. */
  shapes: (number[] | undefined)[];
  /** By code; undefined for an unknown label. */
  labels: (Label | "blank" | "not applicable" | undefined)[];
  readLabel: LabelReader;
  /** Whether the settings that were given for all checks applied to this one. */
  took: { pass: boolean; declared: boolean };
}

export const NO_ANSWER = -1;
export const UNKNOWN = -2;

/** @param others What is known of other graders on this check. */
export function understand(
  table: Table,
  family: Family,
  evidence: Evidence,
  rules: Rules,
  others: readonly Meaning[],
): Meaning {
  const keys = evidence.labels
    .map(({ key }) => key)
    .filter((key) => !isNothing(key) && !rules.notApplicable.has(key));
  const ranks = evidence.form === HAS_CONFIDENCE && rules.confidenceIs !== "probability";
  const meaning =
    evidence.form === HAS_RATING ||
    ranks ||
    (evidence.form === 0 && rules.pinned?.kind === "rating")
      ? ofRatings(table, evidence, rules, keys)
      : ofClasses(table, family, evidence, rules, keys, others);
  const readLabel = keys.every(meaning.readLabel)
    ? meaning.readLabel
    : borrowReader(meaning, keys, rules, others);
  meaning.labels[0] = "blank";
  for (const { code, key } of evidence.labels) {
    const skipped = rules.notApplicable.has(key);
    meaning.labels[code] = skipped
      ? "not applicable"
      : (readLabel(key) ?? (isNothing(key) ? "blank" : undefined));
  }
  if (
    rules.pass &&
    !meaning.took.pass &&
    !rules.general.pass &&
    !rules.pinned &&
    evidence.form !== 0
  )
    throw passDoesNotFit(rules.pass, rules.check, meaning.scale);
  return meaning;
}

export function passDoesNotFit(
  pass: readonly string[],
  check: string,
  { kind, classes }: Scale,
): InputError {
  return new InputError(
    `--pass is ${quoteList(pass)}, which is no answer of check ${quote(check)}.`,
    kind === "rating"
      ? "Give the lowest label that passes, such as 4."
      : `Choose from ${quoteList(classes)}.`,
  );
}

function ofRatings(table: Table, { form, rows }: Evidence, rules: Rules, keys: string[]): Meaning {
  const number = form === HAS_CONFIDENCE ? "confidence" : "rating";
  const lowest = () =>
    rows.reduce(
      (low, row) => (table.numbers[number]?.[row]! < low ? table.numbers[number]![row]! : low),
      Infinity,
    );
  const { scale, readLabel, passFits } = ratingScale(keys, rules, lowest);
  return {
    scale: { kind: "rating", ...scale, rankedByConfidence: number === "confidence" },
    vocabulary: null,
    needs: form || HAS_RATING,
    number,
    chanceOf: null,
    concentration: false,
    predicted: new Int32Array(table.texts.predicted.values.length).fill(NO_ANSWER),
    shapes: [],
    labels: [],
    readLabel,
    took: { pass: passFits, declared: false },
  };
}

function ofClasses(
  table: Table,
  family: Family,
  evidence: Evidence,
  rules: Rules,
  keys: string[],
  others: readonly Meaning[],
): Meaning {
  const { form } = evidence;
  const lone = form === HAS_PROBABILITY || form === HAS_CONFIDENCE;
  const columns = family.contexts.map(({ probabilityColumn }) => probabilityColumn);
  const positive = lone ? positiveOf(evidence, rules, columns.find(Boolean) ?? "") : undefined;
  const alone = lone && (positive !== undefined || evidence.predicted.length === 0);
  const known = others.flatMap((other) => other.vocabulary ?? []);
  const { vocabulary, declared } = alone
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
  const chanceOf = alone
    ? (vocabulary.index.get(positive ?? "yes") ?? YES)
    : form === HAS_PROBABILITY
      ? classBehindProbability(table, family, vocabulary, predicted, rules)
      : null;
  const kind = kindOf(evidence, rules, vocabulary, number);
  const { classes, ordered } = vocabulary;
  return {
    scale: {
      kind,
      classes,
      ordered,
      passing: passes && classes.filter((_, at) => passes[at]),
      rankedByConfidence:
        form === 0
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
    predicted,
    shapes,
    labels: [],
    readLabel: classLabels(vocabulary, passes, keys, rules.check),
    took: { pass: given !== undefined, declared },
  };
}

function chooseVocabulary(evidence: Evidence, rules: Rules, known: readonly Vocabulary[]) {
  const { pinned, declared, inRows, general } = rules;
  const failed = evidence.form === 0;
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
  if (named && (!general.declared || fits(named, evidence)))
    return { vocabulary: named, declared: true };
  const vocabulary = inRows.declared
    ? vocabularyOf(inRows.declared)
    : evidence.form === HAS_DISTRIBUTION
      ? fromShapes(evidence, rules)
      : failed && known[0]
        ? { ...known[0], index: new Map(known[0].index) }
        : fromWords(evidence, rules, known);
  return { vocabulary, declared: false };
}

function kindOf(
  { form }: Evidence,
  rules: Rules,
  { yesNo, ordered }: Vocabulary,
  number: Meaning["number"],
): Kind {
  if (form === 0 && rules.pinned) return rules.pinned.kind;
  if (rules.kind === "deterministic" && form !== HAS_DISTRIBUTION) return "verdict";
  if (form === 0) return yesNo && rules.kind !== "verdict" ? "binary" : "verdict";
  if (form === HAS_DISTRIBUTION) {
    const choice = (rules.pinned?.kind ?? rules.kind) === "categorical";
    return ordered ? "ordinal" : yesNo && !choice ? "binary" : "categorical";
  }
  if (number === null || (number === "confidence" && rules.confidenceIs === undefined))
    return "verdict";
  return yesNo ? "binary" : "top-label";
}

/** A yes-or-no grader, judged by labels on another scale, needs only to know which of them pass. */
function borrowReader(
  meaning: Meaning,
  keys: string[],
  rules: Rules,
  others: readonly Meaning[],
): LabelReader {
  if (meaning.scale.classes.length !== 2 || meaning.scale.passing?.length !== 1)
    return meaning.readLabel;
  const readers = others.map(({ readLabel }) => readLabel);
  if (rules.declared) {
    const vocabulary = vocabularyOf(rules.declared);
    const passes = rules.pass ? passesBy(vocabulary, rules.pass) : passesByDefault(vocabulary);
    if (passes) readers.push(classLabels(vocabulary, passes, keys, rules.check));
  } else if (passNumber(rules.pass)! > 1 && !rules.general.pass) {
    readers.push(ratingScale(keys, rules, () => 0).readLabel);
  }
  const reader = readers.find((read) => keys.every((key) => read(key)?.passes! >= 0));
  if (reader === undefined) return meaning.readLabel;
  meaning.took = { pass: true, declared: true };
  const passing = meaning.scale.classes.map(keyOf).indexOf(keyOf(meaning.scale.passing[0]!));
  return (key) => {
    const label = reader(key);
    return label && { class: label.passes ? passing : 1 - passing, passes: label.passes };
  };
}
