import { type Missing, missing } from "../../stats/estimate.js";
import type { Sampling } from "../sampling/types.js";

/** Why a figure cannot be given. Each is a clause, so that it can follow "since" or a colon. */
export const reasons = {
  noLabels: missing("there are no labels"),
  noAnswers: missing("the grader failed on every labelled item"),
  biasedLabels: missing("the labelled items do not stand for all items"),
  noProbabilities: missing("the grader states no probabilities"),
  onlyConfidence: missing(
    "confidence is not a probability; say what it holds with --confidence-is probability|concentration",
  ),
  rating: missing("a rating is not a probability until it is recalibrated"),
  noDistribution: missing("needs a probability for every class, and labels that name a class"),
  noPass: missing("nothing says which answers pass; name them with --pass"),
  noTerms: missing("the answers and the labels are not on one scale"),
  noRanking: missing("verdicts alone do not rank items"),
  notOrdered: missing("needs ordered levels, in the answers and the labels"),
  oneOutcome: missing("every label came out the same way"),
  oneClass: missing("the grader and the labels use one and the same class"),
  noFit: missing("no finite fit: the scores are all equal, or split the labels perfectly"),
  noVariation: missing("the answers or the labels never vary"),
  noOutcome: missing("no label says whether its item passes"),
  noBad: missing("no labelled item is bad"),
  noGood: missing("no labelled item is good"),
  noNumber: missing("verdicts alone carry no number to recalibrate"),
  rawScores: missing("the grader's numbers are not probabilities"),
  leftAlone: missing("the probabilities are left alone"),
  noneHeldOut: missing("too few labels to hold any out"),
  baselineRule: missing("this is the rule that the others are compared with"),
  noneHere: missing("no labelled item falls here"),
};

/** Why a group has no label weights, and so no figure about all items. */
export function whyUnweighted({ method }: Sampling): Missing {
  return method === "unlabelled" ? reasons.noLabels : reasons.biasedLabels;
}
