import { InputError, quote } from "../model/errors.js";
import type { NumberForm } from "../model/scale.js";
import { sumsToOne } from "../model/sums-to-one.js";
import { denoise } from "../stats/denoise.js";
import { softmax } from "../stats/softmax.js";
import { sumFault } from "./fields/distribution.js";
import { isPercentage } from "./fields/number-fields.js";
import { fromPercent, numberOf } from "./fields/numbers.js";
import { LIMITS } from "./limits.js";

export interface Writing {
  form?: NumberForm | undefined;
  /** For logits. */
  temperature?: number | undefined;
}

/** One distribution over levels, held to the same checks as any answer, and made to sum to 1. */
export function distributionOf(
  cells: ArrayLike<unknown>,
  writing: Writing,
  place?: () => string,
): number[] {
  const refuse = (fault: string, remedy: string) =>
    new InputError(`The probabilities ${quote(Array.from(cells))} ${fault}.`, remedy, place?.());
  if (!(cells.length >= 2 && cells.length <= LIMITS.classes)) {
    throw refuse(
      `are not 2 to ${LIMITS.classes} numbers`,
      "Give one for every level, lowest first.",
    );
  }
  const values = probabilitiesIn(cells, writing);
  const sum = values.reduce(
    (total, value) => total + (value >= 0 && value <= 1 ? value : Number.NaN),
    0,
  );
  // The log-probabilities of the likeliest few tokens leave some mass out.
  if (sumsToOne(sum, values.length) || (writing.form === "logprobs" && sum > 0 && sum < 1)) {
    return denoise(sum) === 1 ? values : values.map((value) => denoise(value / sum));
  }
  throw refuse(
    sumFault(sum),
    "Give one for every level. For another scale, add --numbers percent, logits or logprobs.",
  );
}

function probabilitiesIn(cells: ArrayLike<unknown>, { form, temperature }: Writing): number[] {
  const values: number[] = [];
  for (let at = 0; at < cells.length; at++) {
    const value = numberOf(cells[at], false);
    if (form === "percent" && !isPercentage(cells[at])) values.push(fromPercent(value));
    else values.push(denoise(form === "logprobs" ? Math.exp(value) : value) + 0);
  }
  if (form !== "logits") return values;
  return values.every(Number.isFinite)
    ? softmax(values, temperature)
    : values.map(() => Number.NaN);
}
