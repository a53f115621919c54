import { InputError, quote, quoteList } from "../../model/errors.js";
import { NO, YES } from "../../model/scale.js";
import { isFraction, isNumeric, isYesNo, yesNoOf } from "../fields/words.js";
import { classOf, type Vocabulary } from "../scales/vocabulary.js";

/** What one label says. See `Labels` for `class` and `passes`. */
export interface Label {
  class: number;
  passes: number;
  /** The share of raters who said yes, where the label is one. `passes` is then that of yes. */
  share?: number;
}

/** Reads a label from its key; undefined if the scale has no such label. */
export type LabelReader = (key: string) => Label | undefined;

export function outcomeLabel(key: string): Label | undefined {
  const passes = yesNoOf(key);
  return passes === undefined ? undefined : { class: -1, passes };
}

/** @param keys Every label that there is to read: what `1` means depends on its company. */
export function classLabels(
  vocabulary: Vocabulary,
  passes: readonly boolean[] | null,
  keys: readonly string[],
  check: string,
): LabelReader {
  const numbered = vocabulary.classes.some(isNumeric);
  const digitsAreOutcomes =
    !numbered && !vocabulary.yesNo && areOutcomes(vocabulary, passes, keys, check);
  return (key) => {
    const at = digitsAreOutcomes && isNumeric(key) ? undefined : classOf(vocabulary, key);
    if (at !== undefined) return { class: at, passes: passes === null ? -1 : Number(passes[at]) };
    if (passes === null) return undefined;
    if (vocabulary.yesNo) {
      return isFraction(key)
        ? { class: YES, passes: Number(passes[YES]), share: Number(key) }
        : undefined;
    }
    // A 0 among levels 1 to 4 is off the scale, and no fail. So is an F among grades A to E.
    const plain = isNumeric(key) ? digitsAreOutcomes : !/^[tf]$/.test(key);
    return plain ? outcomeLabel(key) : undefined;
  };
}

/** Whether labels of 0 and 1 mean fail and pass, or the first two classes. */
function areOutcomes(
  vocabulary: Vocabulary,
  passes: readonly boolean[] | null,
  keys: readonly string[],
  check: string,
): boolean {
  const digits = keys.filter(isNumeric);
  if (passes === null || digits.length === 0 || !digits.every(isYesNo)) return false;
  if (vocabulary.positions === null) return true;
  const asPositions = ["0", "1"].map((key) => passes[classOf(vocabulary, key) ?? -1]);
  if (!digits.includes("1") && !asPositions[NO]) return false;
  if (passes.length === 2 && !asPositions[NO] && asPositions[YES]) return false;
  throw new InputError(
    `The labels of check ${quote(check)} are 0 and 1, which could mean fail and pass, or ${quoteList(vocabulary.positions.slice(0, 2))}.`,
    "Write the labels as pass and fail, or by name.",
  );
}
