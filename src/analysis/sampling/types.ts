/** How the labelled items relate to all items. */
export interface Sampling {
  /**
   * - `complete`: every item is labelled.
   * - `rates`: labels carry `sample_rate`, and are weighted by it.
   * - `looks-random`: no rates, but the labelled scores look like a random draw.
   * - `random`, `by-score`: as `--sampled` says.
   * - `biased`: the labels do not stand for all items, so whole-population figures are withheld.
   * - `unlabelled`: there are no labels.
   */
  method: "complete" | "rates" | "looks-random" | "random" | "by-score" | "biased" | "unlabelled";
  /** What that means here and, if figures are withheld, what to label. Null if `complete`. */
  note: string | null;
}

/** The weights that make labelled items stand for all items. */
export interface LabelWeights {
  sampling: Sampling;
  /**
   * For each row of the item table, 1 over its chance of being labelled (not times its `count`),
   * and 0 if it is unlabelled. Null where no figure about all items can be given.
   */
  weight: Float64Array | null;
  /** Given where chances differ, so that an exact test must first thin the labels. */
  rates?: LabelRates;
}

/**
 * For each row of the item table. Keeping each labelled item with chance `lowest / own`, where
 * `lowest` is the smallest `least` in a range of scores, leaves a random sample of that range.
 */
export interface LabelRates {
  /** A labelled item's chance of being labelled; 0 if it is from a random sample, and always kept. */
  own: Float64Array;
  /** The lowest chance that this item, or one like it that is not in the data, may have had. */
  least: Float64Array;
  /** The data lacks many of the unlabelled items, so only the weights say what all items are like. */
  partial: boolean;
}
