import { statesProbabilities, YES } from "../../model/scale.js";
import { denoise } from "../../stats/denoise.js";
import { Forecasts } from "../../stats/forecasts.js";
import { hasNaN } from "../../stats/tally.js";
import { orderScores } from "../sampling/score-order.js";
import { answerColumn, type Observations, passShares, valuesOf } from "./observations.js";
import { labelShare, type Terms, termsOf } from "./terms.js";

/** A group's labelled answers, as the questions that its figures ask of them. */
export interface Questions extends Observations {
  terms: Terms | null;
  /** For each observation, the share of raters who agree with it. Null without terms. */
  right: Float64Array | null;
  /** The score against the label's pass; null where nothing says what passes. */
  pass: Forecasts | null;
  /** The top answer's probability against its being right. */
  top: Forecasts | null;
  /** What ECE is of. Null where the grader states no probabilities that the labels bear on. */
  main: { of: "yes" | "top-answer" | "pass"; forecasts: Forecasts } | null;
}

export function questionsOf(observations: Observations): Questions {
  const { group, clusters } = observations;
  const { scale, answers } = group;
  const terms = termsOf(group);
  const right =
    terms &&
    valuesOf(observations, (item, row) => labelShare(group, terms, item, terms.answered(row)));
  const shares = passShares(observations);
  const pass = hasNaN(shares)
    ? null
    : new Forecasts(clusters, answerColumn(observations, answers.score), shares, orderScores);
  const asked = { ...observations, terms, right, pass };
  if (!statesProbabilities(scale)) return { ...asked, top: null, main: null };
  if (!terms?.byClass || !right) {
    return { ...asked, top: null, main: pass && { of: "pass", forecasts: pass } };
  }

  const stated = answerColumn(observations, answers.value);
  if (scale.kind !== "binary") {
    const top = new Forecasts(clusters, stated, right);
    return { ...asked, top, main: { of: "top-answer", forecasts: top } };
  }
  const { predicted, value } = answers;
  const ofAnswer = valuesOf(observations, (_, row) =>
    predicted[row] === YES ? value[row]! : denoise(1 - value[row]!),
  );
  // Where yes passes, the two questions are one, and share their sort.
  const yes =
    pass && scale.passing?.[0] === scale.classes[YES]
      ? pass
      : new Forecasts(clusters, stated, classOutcomes(observations, terms, YES));
  return {
    ...asked,
    top: new Forecasts(clusters, ofAnswer, right),
    main: { of: "yes", forecasts: yes },
  };
}

/** One class against the rest, for a grader that gives distributions. */
export function classForecasts(observations: Observations, terms: Terms, index: number): Forecasts {
  const { distribution } = observations.group.answers;
  const width = terms.classes.length;
  const { row } = observations;
  const stated = new Float64Array(row.length);
  for (let at = 0; at < row.length; at++) stated[at] = distribution![row[at]! * width + index]!;
  return new Forecasts(observations.clusters, stated, classOutcomes(observations, terms, index));
}

function classOutcomes(observations: Observations, terms: Terms, index: number): Float64Array {
  const { group, item } = observations;
  const shares = new Float64Array(item.length);
  for (let at = 0; at < item.length; at++) shares[at] = labelShare(group, terms, item[at]!, index);
  return shares;
}
