import { InputError, quote } from "../../model/errors.js";
import type { Scale } from "../../model/scale.js";
import { isNumeric, isYesNo, keyOf, OUTCOMES, YES_NO } from "../fields/words.js";
import { classLabels, type LabelReader, outcomeLabel } from "../labels/meaning.js";
import { classNames } from "./evidence.js";
import type { Rules } from "./rules.js";
import { yesNoVocabulary } from "./vocabulary.js";

interface RatingScale {
  scale: Omit<Scale, "kind" | "rankedByConfidence">;
  readLabel: LabelReader;
  passFits: boolean;
}

/** The lowest passing label, if `--pass` is a number. */
export function passNumber(pass: readonly string[] | undefined): number | undefined {
  const key = pass?.length === 1 ? keyOf(pass[0]!) : "";
  return isNumeric(key) ? Number(key) : undefined;
}

/** A rating's classes are its labels: numbers on the same scale, or yes and no. */
export function ratingScale(
  keys: readonly string[],
  rules: Rules,
  lowestRating: () => number,
): RatingScale {
  const pass = rules.pass ?? rules.inRows.pass;
  const passFrom =
    rules.pinned?.passFrom ?? passNumber(rules.pass) ?? passNumber(rules.inRows.pass);
  const numbers = keys.filter(isNumeric).map(Number);
  const offScale =
    passFrom === undefined || (passFrom > 1 && numbers.includes(0) && lowestRating() >= 1);
  const yesNo =
    numbers.every((label) => label >= 0 && label <= 1) &&
    (offScale || (numbers.length === 0 && keys.some(isYesNo)));
  const word = pass?.length === 1 ? keyOf(pass[0]!) : "";
  if (yesNo && YES_NO.get(word) === 0 && !isNumeric(word) && keys.some((key) => !OUTCOMES.has(key)))
    throw new InputError(
      `Check ${quote(rules.check)} has only a number to rank by, and a higher number must be the better one, so no cannot pass.`,
      "If the number is a probability, read it as one with --map probability=COLUMN. Otherwise negate it, and write the labels as pass and fail.",
    );
  const passFits = passNumber(pass) !== undefined || isYesNo(word);
  if (yesNo) {
    const vocabulary = yesNoVocabulary();
    for (const [key, passes] of OUTCOMES) vocabulary.index.set(key, passes);
    const scale = { classes: vocabulary.classes, ordered: false, passing: ["yes"] };
    return {
      scale,
      readLabel: classLabels(vocabulary, [false, true], keys, rules.check),
      passFits,
    };
  }
  const classes = classNames(keys.filter(isNumeric).map((key) => ({ key, text: key })));
  const index = new Map(classes.map((name, at) => [name, at]));
  const readLabel: LabelReader = (key) => {
    if (!isNumeric(key)) return passFrom === undefined ? undefined : outcomeLabel(key);
    return {
      class: index.get(key) ?? -1,
      passes: passFrom === undefined ? -1 : Number(Number(key) >= passFrom),
    };
  };
  const passing =
    passFrom === undefined ? null : classes.filter((name) => Number(name) >= passFrom);
  return {
    scale: { classes, ordered: true, passing, ...(passFrom !== undefined && { passFrom }) },
    readLabel,
    passFits,
  };
}
