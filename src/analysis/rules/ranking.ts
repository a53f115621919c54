import { answerAt, type Dataset, type Group, isFailure } from "../../model/dataset.js";
import {
  BASELINE,
  type MeasureKeys,
  measureKeys,
  RULE_NAMES,
  RULES,
  type Rule,
} from "../../model/rules.js";
import {
  type Concordance,
  concordance,
  concordanceDifference,
  concordanceInterval,
} from "../../stats/concordance.js";
import type { Missing } from "../../stats/estimate.js";
import { orderByValue } from "../../stats/order.js";
import { countsOf } from "../measure/counts.js";
import { answerColumn, type Observations, observe } from "../measure/observations.js";
import { reasons, whyUnweighted } from "../measure/reasons.js";
import type { LabelWeights } from "../sampling/types.js";
import { labelWeights } from "../sampling/weights.js";
import { compareChoices } from "./choices.js";
import type { GroupRanking, RuleRanking } from "./types.js";

type Settings = Parameters<typeof labelWeights>[1] & { seed: number };

/** How each rule ranks one group's ordinal answers. */
export function rankGroup(dataset: Dataset, group: Group, settings: Settings): GroupRanking {
  const { key, scale, answers, labelSources } = group;
  const keys = measureKeys(answers.length, (row) =>
    isFailure(answers, row) ? null : answerAt(group, row).distribution,
  );
  const weights = labelWeights(group, settings);
  const figuresOf = rankingFigures(group, weights, keys);
  const { disagreements, reversed, reversals } = compareChoices(
    dataset,
    group,
    keys,
    settings.seed,
  );
  return {
    ...key,
    levels: scale.classes,
    passing: scale.passing!,
    ...countsOf(group),
    labelSources,
    sampling: weights.sampling,
    rules: RULE_NAMES.map((rule) => ({ rule, ...figuresOf(rule), reversed: reversed(rule) })),
    disagreements,
    reversals,
  };
}

function rankingFigures(
  group: Group,
  { sampling, weight }: LabelWeights,
  keys: MeasureKeys,
): (rule: Rule) => Pick<RuleRanking, "concordance" | "difference"> {
  const withheld = (reason: Missing) => () => ({ concordance: reason, difference: reason });
  if (weight === null) return withheld(whyUnweighted(sampling));
  const labelled = observe(group, weight);
  const { clusters } = labelled;
  if (clusters.length === 0) return withheld(reasons.noAnswers);
  const outcomes = levelOutcomes(labelled);
  const measure = (rule: Rule): Concordance | null => {
    const [first, second = first] = RULES[rule].map((one) => answerColumn(labelled, keys[one]));
    const areTied = (a: number, b: number) => first![a] === first![b] && second![a] === second![b];
    return concordance(outcomes, orderByBoth(first!, second!), areTied);
  };
  const baseline = measure(BASELINE);
  if (baseline === null) return withheld(reasons.oneOutcome);
  return (rule) => {
    const own = rule === BASELINE ? baseline : measure(rule)!;
    const difference =
      own === baseline ? reasons.baselineRule : concordanceDifference(clusters, own, baseline);
    return { concordance: concordanceInterval(clusters, own), difference };
  };
}

/** Where some label says only pass or fail, those two are the levels. */
function levelOutcomes({ group, clusters, item }: Observations) {
  const { items, labels, scale } = group;
  const byLevel = !labels.class.includes(-1);
  const [levels, levelOf] = byLevel ? [scale.classes.length, labels.class] : [2, labels.passes];
  const shares = new Float64Array(item.length * levels);
  for (let at = 0; at < item.length; at++) {
    for (
      let label = items.labelStart[item[at]!]!;
      label < items.labelStart[item[at]! + 1]!;
      label++
    ) {
      shares[at * levels + levelOf[label]!]! += labels.share[label]!;
    }
  }
  return { clusters, levels, shares };
}

/** The sort is stable, so the column that settles ties goes first. */
function orderByBoth(first: Float64Array, second: Float64Array): Uint32Array {
  const bySecond = orderByValue(second);
  if (first === second) return bySecond;
  return orderByValue(first.map((_, rank) => first[bySecond[rank]!]!)).map(
    (rank) => bySecond[rank]!,
  );
}
