import { InputError, quote } from "../../model/errors.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { type ExplainOptions, explainOptions } from "../../model/options/rules.js";
import { type Measure, measuresOf } from "../../model/rules.js";
import { scopedChoices } from "../../read/fields/scope.js";
import { distributionOf } from "../../read/graph-distribution.js";

export interface Explanation extends Record<Measure, number> {
  /** As given, made to sum to 1. */
  probabilities: number[];
}

/**
 * Every summary of one distribution over levels, lowest first.
 *
 * @example explain([0.1, 0.2, 0.7]) // progress 0.7, proximity 0, expected 1.6, confidence 0.4
 */
export function explain(
  distribution: ArrayLike<number | string>,
  options: ExplainOptions = {},
): Explanation {
  const { numbers, temperature } = resolveOptions(explainOptions, options);
  const form = scopedChoices("--numbers", numbers, ["percent", "logits", "logprobs"]).at(-1)?.name;
  if (temperature !== undefined && (temperature === 0 || form !== "logits")) {
    throw new InputError(
      `--temperature is ${quote(temperature)}.`,
      "It must be above 0, and goes with --numbers logits.",
    );
  }
  const probabilities = distributionOf(distribution, { form, temperature });
  return { ...measuresOf(probabilities), probabilities };
}
