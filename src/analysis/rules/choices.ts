import { answerAt, type Dataset, type Group, isLabelled } from "../../model/dataset.js";
import { labelText } from "../../model/item.js";
import {
  type MeasureKeys,
  measuresOf,
  preference,
  RULE_NAMES,
  type Rule,
} from "../../model/rules.js";
import { passingFlags } from "../../model/scale.js";
import { sequence } from "../../stats/order.js";
import { seededRandom } from "../../stats/random.js";
import { type Observations, observe } from "../measure/observations.js";
import { type Pairs, pairsOf, shareOfPairs } from "./pairs.js";
import type { Candidate, GroupRanking } from "./types.js";

const MOST_REVERSALS = 5;

/** What the rules prefer, among all of a group's items. None of it needs a label. */
export function compareChoices(dataset: Dataset, group: Group, keys: MeasureKeys, seed: number) {
  const answered = observe(group, null);
  const passes = passingFlags(group.scale)!;
  const all = sequence(answered.row.length);
  const likelyPasses = (at: number) => passes[group.answers.predicted[answered.row[at]!]!]!;
  const [failing, passing] = [all.filter((at) => !likelyPasses(at)), all.filter(likelyPasses)];
  const random = seededRandom(seed);
  const disagreements = disagreementsIn(pairsOf(answered, all, all, random), keys);
  const across = pairsOf(answered, failing, passing, random);
  const reversed = (rule: Rule) => {
    const signs = preferences(rule, across, keys);
    return shareOfPairs(across, (pair) => signs[pair]! > 0);
  };
  const reversals = reversalsIn(answered, failing, passing, keys).map(([failure, success]) => ({
    failure: candidateAt(dataset, answered, failure),
    success: candidateAt(dataset, answered, success),
  }));
  return { disagreements, reversed, reversals };
}

function preferences(rule: Rule, { first, second }: Pairs, keys: MeasureKeys): Int8Array {
  const prefers = preference(rule, keys);
  return new Int8Array(first.length).map((_, pair) => prefers(first[pair]!, second[pair]!));
}

function disagreementsIn(pairs: Pairs, keys: MeasureKeys): GroupRanking["disagreements"] {
  if (pairs.weight.length === 0) return [];
  const signs = RULE_NAMES.map((rule) => ({ rule, sign: preferences(rule, pairs, keys) }));
  return signs.flatMap((one, at) =>
    signs.slice(at + 1).map((other) => ({
      rules: [one.rule, other.rule] as [Rule, Rule],
      share: shareOfPairs(pairs, (pair) => one.sign[pair]! * other.sign[pair]! < 0)!,
    })),
  );
}

/** No item is shown twice. */
function reversalsIn(
  { item, row }: Observations,
  failing: Uint32Array,
  passing: Uint32Array,
  keys: MeasureKeys,
): [number, number][] {
  const [kgRag, expected] = [preference("kg-rag", keys), preference("expected", keys)];
  const shown: number[] = [];
  const best = (among: Uint32Array, prefers: typeof kgRag, allowed: (at: number) => boolean) => {
    let found = -1;
    for (const at of among) {
      const leads = found < 0 || prefers(row[at]!, row[found]!) > 0;
      if (leads && !shown.includes(item[at]!) && allowed(at)) found = at;
    }
    if (found >= 0) shown.push(item[found]!);
    return found;
  };
  const reversals: [number, number][] = [];
  while (reversals.length < MOST_REVERSALS) {
    const failure = best(failing, kgRag, () => true);
    const success =
      failure < 0 ? -1 : best(passing, expected, (at) => kgRag(row[failure]!, row[at]!) > 0);
    if (success < 0) break;
    reversals.push([failure, success]);
  }
  return reversals;
}

function candidateAt(dataset: Dataset, { group, item, row }: Observations, at: number): Candidate {
  const probabilities = Array.from(answerAt(group, row[at]!).distribution!);
  return {
    item: dataset.itemName(group.items.id[item[at]!]!),
    probabilities,
    label: isLabelled(group.items, item[at]!) ? labelText(group, item[at]!) : null,
    ...measuresOf(probabilities),
  };
}
