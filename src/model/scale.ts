/** What a grader returns for a check. */
export type Kind = "binary" | "ordinal" | "categorical" | "top-label" | "verdict" | "rating";

/** How one group's answers are to be understood. Plain JSON, so that a policy can pin it. */
export interface Scale {
  kind: Kind;
  /**
   * The possible answers and labels. Yes and no are always `["no", "yes"]`; levels run from lowest
   * to highest; options that nobody ordered are sorted. For ratings, the labels people gave.
   */
  classes: string[];
  /** Whether `classes` run from worst to best. */
  ordered: boolean;
  /** The classes that pass, or null where nothing says. */
  passing: string[] | null;
  /** `confidence` is the only number: it ranks the answers, but is no probability. */
  rankedByConfidence: boolean;
  /** For ratings with labels on the same scale, the lowest label that passes. */
  passFrom?: number;
}

export const NUMBER_FORMS = ["percent", "logits", "logprobs"] as const;

export type NumberForm = (typeof NUMBER_FORMS)[number];

/** What a grader's numbers were taken to mean, where new answers might not show it. */
export interface ReadAs {
  numbers?: NumberForm | undefined;
  confidenceIs?: "probability" | "concentration" | undefined;
  probabilityIs?: "yes" | "predicted" | undefined;
  positive?: string | undefined;
}

/** What a policy or a map keeps, so that new answers are read as its own were. */
export type PinnedScale = Scale & { readAs?: ReadAs | undefined };

export const NO = 0;
export const YES = 1;

/** One answer, normalised. Which fields hold a value depends on the kind. */
export interface Answer {
  /**
   * Index into the scale's classes; -1 for a rating. For `binary`, the answer that the grader
   * stated, or else yes when P(yes) >= 0.5.
   */
  predicted: number;
  /**
   * `binary`: P(yes). `ordinal`, `categorical`, `top-label`: the probability of `predicted`.
   * `rating`: the rating. `verdict`: its confidence where that ranks it, and otherwise 1.
   */
  value: number;
  /** `ordinal` and `categorical`: a probability per class, summing to 1. */
  distribution: ArrayLike<number> | null;
}

/** Whether scores are probabilities, so that ECE and Brier mean something. */
export function statesProbabilities(scale: Scale): boolean {
  return scale.kind !== "verdict" && scale.kind !== "rating";
}

/** Whether scores rank items, or are only 0 and 1. */
export function ranksItems(scale: Scale): boolean {
  return scale.kind !== "verdict" || scale.rankedByConfidence;
}

/** For each class, whether it passes; null where nothing says. */
export function passingFlags(scale: Scale): boolean[] | null {
  if (scale.passing === null) return null;
  const passing = new Set(scale.passing);
  return scale.classes.map((name) => passing.has(name));
}
