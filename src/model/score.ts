import { denoise } from "../stats/denoise.js";
import { type Answer, passingFlags, type Scale, YES } from "./scale.js";

/**
 * The function that reduces an answer on this scale to one number, higher meaning more likely to
 * pass. Where nothing says what passes, higher means that the answer is more to be trusted.
 */
export function scorer(scale: Scale): (answer: Answer) => number {
  const passes = passingFlags(scale);
  if (passes === null || scale.kind === "rating") return (answer) => answer.value;
  const flip = (probability: number, keep: boolean | undefined) =>
    keep ? probability : denoise(1 - probability);

  switch (scale.kind) {
    case "binary":
      return ({ value }) => flip(value, passes[YES]);
    case "top-label":
      return ({ predicted, value }) => flip(value, passes[predicted]);
    case "verdict":
      // An unsure verdict sits at one half, and a sure one at 0 or 1.
      return ({ predicted, value }) => flip(denoise((1 + value) / 2), passes[predicted]);
    case "ordinal":
    case "categorical":
      return ({ distribution }) => passingMass(distribution!, passes);
  }
}

/**
 * The score from which the grader itself leans towards passing.
 *
 * @param scores The distinct scores, rising.
 */
export function middleScore({ kind }: Scale, scores: Float64Array): number {
  return kind === "rating" ? (scores[0]! + scores.at(-1)!) / 2 : 0.5;
}

function passingMass(distribution: ArrayLike<number>, passes: readonly boolean[]): number {
  let mass = 0;
  for (let index = 0; index < passes.length; index++) {
    if (passes[index]) mass += distribution[index]!;
  }
  return Math.min(1, denoise(mass));
}
