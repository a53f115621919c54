import { InputError, quote } from "../../model/errors.js";
import { NO, YES } from "../../model/scale.js";
import type { Shape } from "../fields/distribution.js";
import { classInName } from "../fields/names.js";
import {
  isFraction,
  isNoAnswer,
  isNothing,
  isNumeric,
  isYesNo,
  keyOf,
  OUTCOMES,
  YES_NO,
  yesNoOf,
} from "../fields/words.js";
import { LIMITS } from "../limits.js";
import { HAS_DISTRIBUTION } from "../table/table.js";
import { classNames, type Evidence, type Word } from "./evidence.js";
import type { Declared, Rules } from "./rules.js";

/** A family's classes, and the words for each. */
export interface Vocabulary {
  classes: string[];
  ordered: boolean;
  yesNo: boolean;
  /** Whether the classes are known to be all there are, and are not just those that occur. */
  complete: boolean;
  /** Each class by the key of its name. */
  index: Map<string, number>;
  /** The names that positions in a list stand for; null if nobody gave an order. */
  positions: string[] | null;
}

export function yesNoVocabulary(positions = ["no", "yes"]): Vocabulary {
  return {
    classes: ["no", "yes"],
    ordered: false,
    yesNo: true,
    complete: true,
    index: new Map(YES_NO),
    positions,
  };
}

export function vocabularyOf(
  { names, ordered }: Declared,
  positions: string[] | null = names,
): Vocabulary {
  const meanings = names.map(keyOf).map(yesNoOf);
  if (!ordered && names.length === 2 && meanings.includes(YES) && meanings.includes(NO))
    return yesNoVocabulary(positions ?? undefined);
  const index = new Map(names.map((name, at) => [keyOf(name), at]));
  return { classes: names, ordered, yesNo: false, complete: true, index, positions };
}

/** Each family adds words of its own to the index, so none may share one. */
export function copyOf(vocabulary: Vocabulary): Vocabulary {
  return { ...vocabulary, index: new Map(vocabulary.index) };
}

/** The class that a word means: by its name, or by its position where no name is a number. */
export function classOf(
  { index, positions, classes }: Vocabulary,
  key: string,
): number | undefined {
  if (index.has(key) || !/^\d+$/.test(key)) return index.get(key);
  const name = positions?.[Number(key)];
  return name === undefined || classes.some(isNumeric) ? undefined : index.get(keyOf(name));
}

/** For each of a shape's probabilities, its class. Undefined if they do not fit. */
export function classesOfShape(
  { index, positions }: Vocabulary,
  { names, from }: Shape,
): number[] | undefined {
  const resolve = (given: readonly string[]) => {
    const found = given.map((name) => index.get(keyOf(name)) ?? -1);
    return found.includes(-1) || new Set(found).size < found.length ? undefined : found;
  };
  const byName = resolve(names);
  if (positions === null || (from !== "list" && byName)) return byName;
  if (positions.length !== names.length) return undefined;
  // A column named after one class is never read as another.
  const misplaced = (name: string, at: number) => {
    const key = keyOf(name);
    return !isNumeric(key) && index.has(key) && index.get(key) !== index.get(keyOf(positions[at]!));
  };
  if (from !== "keys") return names.some(misplaced) ? undefined : resolve(positions);
  return resolve(names.map((name) => (/^\d+$/.test(name) ? (positions[Number(name)] ?? "") : "")));
}

/** Whether any answer is given in these classes. */
export function fits(vocabulary: Vocabulary, { form, shapes, predicted }: Evidence): boolean {
  if (form === HAS_DISTRIBUTION) return shapes.some((shape) => classesOfShape(vocabulary, shape));
  return predicted.some(({ key }) => classOf(vocabulary, key) !== undefined);
}

/** The classes of a distribution that nobody named: its own keys or columns. */
export function fromShapes({ shapes }: Evidence, { kind }: Rules): Vocabulary {
  const names = classNames(
    shapes.flatMap((shape) => shape.names.map((text) => ({ text, key: keyOf(text) }))),
  );
  // Keys that are words do not say which is lowest.
  const listed =
    shapes.length === 1 && shapes[0]!.from !== "keys" ? [...shapes[0]!.names] : undefined;
  const ordered = kind === "ordinal" && (names.every(isNumeric) || listed !== undefined);
  const classes = ordered && !names.every(isNumeric) ? listed! : names;
  // A list that is shorter than the others has lost a class, and nothing says which.
  const lists = shapes.every(({ from }) => from === "list");
  return vocabularyOf({ names: classes, ordered }, lists ? names : null);
}

/** The classes of answers that nobody listed: those that occur, or those of another grader. */
export function fromWords(
  evidence: Evidence,
  rules: Rules,
  others: readonly Vocabulary[],
): Vocabulary {
  const given = ({ key }: Word) => key === "none" || !isNoAnswer(key);
  const answers = evidence.predicted.filter(given);
  const labels = evidence.labels.filter(
    (word) => given(word) && !rules.notApplicable.has(word.key),
  );
  const known = others.find(
    (other) =>
      other.complete &&
      !other.yesNo &&
      answers.length > 0 &&
      answers.every(({ key }) => other.index.has(key)),
  );
  if (known) return copyOf(known);
  if (areYesNo(answers, labels)) return yesNoVocabulary();

  const answersInWords = answers.some(({ key }) => isYesNo(key));
  const answersInNumbers = answers.some(({ key }) => isNumeric(key));
  const namesClass = ({ key }: Word) =>
    !isYesNo(key) || (isNumeric(key) ? answersInNumbers : answersInWords);
  const names = classNames([...answers, ...labels.filter(namesClass)]);
  if (names.length > LIMITS.classes)
    throw new InputError(
      `Check ${quote(rules.check)} has ${names.length} different answers and labels; the limit is ${LIMITS.classes}.`,
      "A column of free text was probably read as the answer or the label. Name the right one with --map.",
    );
  const ordered = rules.kind === "ordinal" && names.every(isNumeric);
  return { ...vocabularyOf({ names, ordered }, null), complete: false };
}

/** Digits and single letters may be two of many classes, which the labels would show. */
function areYesNo(answers: readonly Word[], labels: readonly Word[]): boolean {
  const said = answers.filter(({ key }) => !isNothing(key));
  if (!said.every(({ key }) => isYesNo(key))) return false;
  if (said.length < answers.length && said.length === 0) return false;
  return (
    said.some(({ key }) => key.length > 1) ||
    labels.every(({ key }) => isYesNo(key) || isFraction(key) || isNothing(key))
  );
}

/** The class that a lone probability is the chance of, where that is not plainly yes. */
export function positiveOf(evidence: Evidence, rules: Rules, column: string): string | undefined {
  if (rules.positive !== undefined) return keyOf(rules.positive);
  const named = keyOf(classInName(column) ?? column);
  if (named === "pass") return named;
  const words = [...evidence.predicted, ...evidence.labels]
    .map(({ key }) => key)
    .filter((key) => !isYesNo(key));
  const classes = [...words, ...(rules.declared?.names.map(keyOf) ?? [])];
  const [pass, more] = rules.pass?.map(keyOf) ?? [];
  const two =
    new Set(classes.filter((key) => !isNothing(key) && !rules.notApplicable.has(key))).size <= 2;
  if (two && classes.includes(named) && !isYesNo(named)) return named;
  const passIsClass =
    pass !== undefined && more === undefined && classes.includes(pass) && !isYesNo(pass);
  return two && passIsClass && evidence.predicted.length === 0 ? pass : undefined;
}

/** Yes and no under other names: the positive class, and the only other one. */
export function withPositive(positive: string, evidence: Evidence, rules: Rules): Vocabulary {
  const vocabulary = yesNoVocabulary();
  if (isYesNo(positive) && !isNumeric(positive)) return vocabulary;
  const keys = [...evidence.predicted, ...evidence.labels].map(({ key }) => key);
  const others = new Set(
    keys.filter((key) => key !== positive && !isNothing(key) && !rules.notApplicable.has(key)),
  );
  if (isYesNo(positive) && [...others].every(isYesNo)) return vocabulary;
  const named = [...others].filter((key) => !OUTCOMES.has(key));
  vocabulary.index.set(positive, YES);
  if (named.length === 1 && (!YES_NO.has(named[0]!) || isNumeric(positive)))
    vocabulary.index.set(named[0]!, NO);
  return vocabulary;
}
