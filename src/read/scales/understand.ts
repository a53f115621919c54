import { InputError, quote, quoteList } from "../../model/errors.js";
import type { Scale } from "../../model/scale.js";
import { isNothing, keyOf } from "../fields/words.js";
import type { Family } from "../groups/partition.js";
import { classLabels, type LabelReader } from "../labels/meaning.js";
import { HAS_CONFIDENCE, HAS_RATING, numberAt, type Table } from "../table/table.js";
import { ofClasses } from "./classes.js";
import { ALL_FAILED, type Evidence } from "./evidence.js";
import { type Meaning, NO_ANSWER } from "./meaning.js";
import { passesBy, passesByDefault } from "./passing.js";
import { passNumber, ratingScale } from "./rating.js";
import type { Rules } from "./rules.js";
import { vocabularyOf } from "./vocabulary.js";

/**
 * Settles one family's scale, and what each of its answers and labels means on it.
 * @param others What is known of other graders on this check.
 */
export function understand(
  table: Table,
  family: Family,
  evidence: Evidence,
  rules: Rules,
  others: readonly Meaning[],
): Meaning {
  const labelKeys = evidence.labels
    .map(({ key }) => key)
    .filter((key) => !isNothing(key) && !rules.notApplicable.has(key));
  const ranksByConfidence =
    evidence.form === HAS_CONFIDENCE && rules.confidenceIs !== "probability";
  const meaning =
    evidence.form === HAS_RATING ||
    ranksByConfidence ||
    (evidence.form === ALL_FAILED && rules.pinned?.kind === "rating")
      ? ofRatings(table, evidence, rules, labelKeys)
      : ofClasses(table, family, evidence, rules, labelKeys, others);
  const readLabel = labelKeys.every(meaning.readLabel)
    ? meaning.readLabel
    : borrowReader(meaning, labelKeys, rules, others);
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
    evidence.form !== ALL_FAILED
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

function ofRatings(
  table: Table,
  { form, rows }: Evidence,
  rules: Rules,
  labelKeys: string[],
): Meaning {
  const number = form === HAS_CONFIDENCE ? "confidence" : "rating";
  const column = table.numbers[number];
  const lowest = () =>
    rows.reduce((low, row) => (numberAt(column, row) < low ? column![row]! : low), Infinity);
  const { scale, readLabel, passFits } = ratingScale(labelKeys, rules, lowest);
  return {
    scale: { kind: "rating", ...scale, rankedByConfidence: number === "confidence" },
    vocabulary: null,
    needs: form || HAS_RATING,
    number,
    chanceOf: null,
    concentration: false,
    readAs: {},
    predicted: new Int32Array(table.texts.predicted.values.length).fill(NO_ANSWER),
    shapes: [],
    labels: [],
    readLabel,
    took: { pass: passFits, declared: false },
  };
}

/** A yes-or-no grader, judged by labels on another scale, needs only to know which of them pass. */
function borrowReader(
  meaning: Meaning,
  labelKeys: string[],
  rules: Rules,
  others: readonly Meaning[],
): LabelReader {
  if (meaning.scale.classes.length !== 2 || meaning.scale.passing?.length !== 1)
    return meaning.readLabel;
  const readers = others.map(({ readLabel }) => readLabel);
  if (rules.declared) {
    const vocabulary = vocabularyOf(rules.declared);
    const passes = rules.pass ? passesBy(vocabulary, rules.pass) : passesByDefault(vocabulary);
    if (passes) readers.push(classLabels(vocabulary, passes, labelKeys, rules.check));
  } else if (passNumber(rules.pass)! > 1 && !rules.general.pass) {
    readers.push(ratingScale(labelKeys, rules, () => 0).readLabel);
  }
  const reader = readers.find((read) => labelKeys.every((key) => (read(key)?.passes ?? -1) >= 0));
  if (reader === undefined) return meaning.readLabel;
  meaning.took = { pass: true, declared: true };
  const passing = meaning.scale.classes.map(keyOf).indexOf(keyOf(meaning.scale.passing[0]!));
  return (key) => {
    const label = reader(key);
    return label && { class: label.passes ? passing : 1 - passing, passes: label.passes };
  };
}
