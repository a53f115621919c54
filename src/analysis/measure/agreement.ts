import { ranksItems } from "../../model/scale.js";
import { auroc } from "../../stats/auroc.js";
import { clustersOf, complement } from "../../stats/clusters.js";
import { type Estimate, mapInterval } from "../../stats/estimate.js";
import { Forecasts } from "../../stats/forecasts.js";
import {
  beyondChance,
  chanceDistance,
  nominalDistance,
  quadraticDistance,
} from "../../stats/kappa.js";
import { meanSums } from "../../stats/mean.js";
import type { Confusion, Metrics } from "../report/types.js";
import { answerColumn, valuesOf } from "./observations.js";
import type { Questions } from "./questions.js";
import { reasons } from "./reasons.js";
import { ownVerdict, type Terms } from "./terms.js";

/** How often the grader's answer is the label, raw and beyond chance. */
export function agreementMetrics(
  questions: Questions,
): Pick<Metrics, "agreement" | "kappa" | "weightedKappa"> {
  const { clusters, terms, right } = questions;
  if (!terms || !right) {
    return { agreement: reasons.noTerms, kappa: reasons.noTerms, weightedKappa: reasons.noTerms };
  }
  const labelled = new Float64Array(terms.classes.length);
  const answered = new Float64Array(terms.classes.length);
  forEachPair(questions, terms, (label, answer, at, share) => {
    labelled[label]! += clusters.mass[at]! * share;
    answered[answer]! += clusters.mass[at]! * share;
  });

  const weightedKappa = (): Estimate => {
    const distance = quadraticDistance(terms.classes.length);
    const distances = new Float64Array(right.length);
    forEachPair(questions, terms, (label, answer, at, share) => {
      distances[at]! += share * distance(label, answer);
    });
    const observed = meanSums(clusters, distances).meanInterval(0, 1);
    return beyondChance(observed, chanceDistance(labelled, answered, distance)) ?? reasons.oneClass;
  };

  const agreement = meanSums(clusters, right).rateInterval();
  const disagreement = mapInterval(agreement, (share) => 1 - share);
  const chance = chanceDistance(labelled, answered, nominalDistance);
  return {
    agreement,
    kappa: beyondChance(disagreement, chance) ?? reasons.oneClass,
    weightedKappa: terms.ordered ? weightedKappa() : reasons.notOrdered,
  };
}

/** The two ways in which the grader's own answer can be wrong about passing. */
export function errorMetrics(questions: Questions): Pick<Metrics, "missed" | "blocked"> {
  const verdict = ownVerdict(questions.group);
  if (!verdict || !questions.pass) {
    const reason = questions.pass ? reasons.noTerms : reasons.noPass;
    return { missed: reason, blocked: reason };
  }
  const good = questions.pass.outcome;
  const passed = valuesOf(questions, (_, row) => verdict(row));
  const missed = meanSums(questions.clusters, passed, complement(good));
  const blocked = meanSums(questions.clusters, complement(passed), good);
  return {
    missed: missed.parts > 1e-9 ? missed.rateInterval() : reasons.noBad,
    blocked: blocked.parts > 1e-9 ? blocked.rateInterval() : reasons.noGood,
  };
}

/** What the score should rank: good over bad or, where nothing passes, right over wrong. */
function rankingQuestion(questions: Questions): Forecasts | null {
  const { group, clusters, pass, top, right } = questions;
  if (!ranksItems(group.scale)) return null;
  const scores = () => answerColumn(questions, group.answers.score);
  return pass ?? top ?? (right && new Forecasts(clusters, scores(), right));
}

export function rankingMetric(questions: Questions): Estimate {
  const ranked = rankingQuestion(questions);
  if (!ranked) return ranksItems(questions.group.scale) ? reasons.noPass : reasons.noRanking;
  return auroc(ranked.clusters, ranked.tally, ranked.outcome) ?? reasons.oneOutcome;
}

/** Counts of labelled items, which sampling weights do not change. */
export function confusionOf(questions: Questions): Confusion | null {
  const { terms, clusters } = questions;
  if (!terms) return null;
  const { classes } = terms;
  const { start, count, weight } = clusters;
  const unweighted = clusters.heaviest === 1 && clusters.totalMass === clusters.size;
  const items = (unweighted ? clusters : clustersOf(start, count, weight.slice().fill(1))).mass;
  const byLabel: Float64Array[] = [];
  forEachPair(questions, terms, (label, answer, at, share) => {
    (byLabel[label] ??= new Float64Array(classes.length))[answer]! += share * items[at]!;
  });
  const cells: Confusion["cells"] = [];
  byLabel.forEach((row, label) => {
    row.forEach((sum, answer) => sum > 0 && cells.push({ label, answer, items: sum }));
  });
  return { classes, cells };
}

/** Visits each observation once for each of its item's labels. */
function forEachPair(
  { group: { items, labels }, item, row }: Questions,
  { labelled, answered }: Terms,
  visit: (label: number, answer: number, observation: number, share: number) => void,
): void {
  for (let at = 0; at < item.length; at++) {
    const answer = answered(row[at]!);
    const end = items.labelStart[item[at]! + 1]!;
    for (let label = items.labelStart[item[at]!]!; label < end; label++) {
      visit(labelled[label]!, answer, at, labels.share[label]!);
    }
  }
}
