import type { ReadAs, Scale } from "../../model/scale.js";
import type { Label, LabelReader } from "../labels/meaning.js";
import type { Vocabulary } from "./vocabulary.js";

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
  /** What settings, labels or other rows had to settle. */
  readAs: ReadAs;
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
