import type { GroupKey } from "../../model/dataset.js";
import type { Warning } from "../../model/errors.js";
import type { Reading } from "../../model/reading.js";
import type { Measure, Rule } from "../../model/rules.js";
import type { Estimate, Interval } from "../../stats/estimate.js";
import type { GroupCounts } from "../measure/counts.js";
import type { Sampling } from "../sampling/types.js";

export type RulesResult = (RankingResult | SearchStudy) & { reading: Reading; warnings: Warning[] };

/** For ordinal answers. */
export interface RankingResult {
  input: "answers";
  groups: GroupRanking[];
}

export interface GroupRanking extends GroupKey, GroupCounts {
  levels: string[];
  passing: string[];
  labelSources: string[];
  sampling: Sampling;
  rules: RuleRanking[];
  /** For each two rules, the share of pairs of items in which they prefer opposite ones. */
  disagreements: { rules: [Rule, Rule]; share: number }[];
  /** The surest failures that the KG-RAG rule prefers to a likely success, each with the best such. */
  reversals: { failure: Candidate; success: Candidate }[];
}

export interface RuleRanking {
  rule: Rule;
  /** Of the pairs of items with different labelled levels, the share in the right order. */
  concordance: Estimate;
  /** This concordance minus that of the expected level, paired by item. */
  difference: Estimate;
  /**
   * Of the pairs in which one item's likeliest level fails and the other's passes, the share in
   * which the rule prefers the failing one. Null if there is no such pair.
   */
  reversed: number | null;
}

export interface Candidate extends Record<Measure, number> {
  item: string | null;
  probabilities: number[];
  label: string | null;
}

/** `widening` is the expected level, keeping twice as many when its best candidate is unsure. */
export type SearchPolicy = Rule | "widening";

/** For a candidate graph. */
export interface SearchStudy {
  input: "graph";
  tasks: number;
  /** Tasks with a success anywhere in their graph. */
  solvable: number;
  candidates: number;
  /** Candidates without an answer. They rank last. */
  failures: number;
  budget: number | null;
  widenBelow: number;
  runs: SearchRun[];
  /** What the rules keep at the smallest K, in a few tasks; those where they differ come first. */
  examples: SearchExample[];
}

export interface SearchRun {
  rule: SearchPolicy;
  k: number;
  solved: number;
  /** Candidates scored, over all tasks. */
  scored: number;
  successRate: Interval;
  scoredPerTask: Interval;
  /** This run minus the expected level's at the same K, paired by task. Null for that run itself. */
  difference: { successRate: Interval; scoredPerTask: Interval } | null;
}

export interface SearchExample {
  task: string;
  /** `kept` holds the items kept in each of the first rounds. */
  paths: { rule: SearchPolicy; solved: boolean; kept: string[][] }[];
}
