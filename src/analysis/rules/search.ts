import { InputError, quote } from "../../model/errors.js";
import { resolveOptions } from "../../model/options/resolve.js";
import { searchOptions } from "../../model/options/rules.js";
import { BASELINE, measureKeys, RULE_NAMES, type Rule } from "../../model/rules.js";
import { distributionOf } from "../../read/graph-distribution.js";
import { frontierChooser } from "./frontier.js";

type Awaitable<Value> = Value | PromiseLike<Value>;

export interface SearchOptions<Node> {
  start: Node;
  /** The candidates one step on from a node. Of tied candidates, the earlier is kept. */
  expand: (node: Node) => Awaitable<Iterable<Node>>;
  /**
   * The grader's distribution over levels, lowest first; null for a failure, which ranks last.
   * It is called for all of a round's candidates at once.
   */
  score: (node: Node) => Awaitable<ArrayLike<number> | null>;
  /** The final check, which alone decides success. Only the start and kept candidates reach it. */
  isDone: (node: Node) => Awaitable<boolean>;
  /** By default `expected`. */
  rule?: Rule | undefined;
  /** Candidates kept each round. By default 1. */
  k?: number | undefined;
  /** The most candidates to score. By default 1,000. */
  budget?: number | undefined;
  /** Keep twice as many when the best candidate's Score confidence is below this. */
  widenBelow?: number | undefined;
}

export interface SearchResult<Node> {
  solved: boolean;
  /** From the start to the node that passed the final check. Null if none did. */
  path: Node[] | null;
  /** Candidates scored, and those among them without an answer. */
  scored: number;
  failures: number;
  /** The candidates kept in each round, best first. */
  kept: Node[][];
  stopped: "solved" | "dead-end" | "budget";
}

interface Step<Node> {
  node: Node;
  before: Step<Node> | null;
}

/**
 * A batched search that keeps the top K candidates each round, by one scoring rule.
 *
 * @example
 * const { solved, path } = await search({ start: home, expand, score, isDone, rule: "kg-rag", k: 2 });
 */
export async function search<Node>(options: SearchOptions<Node>): Promise<SearchResult<Node>> {
  const { start, expand, score, isDone, rule = BASELINE } = options;
  const { budget, ...width } = resolveOptions(searchOptions, options);
  if (!RULE_NAMES.includes(rule)) {
    throw new InputError(
      `The rule is ${quote(rule)}.`,
      `It must be one of ${RULE_NAMES.join(", ")}.`,
    );
  }
  const tally = { scored: 0, failures: 0, kept: [] as Node[][] };
  let frontier: Step<Node>[] = [{ node: start, before: null }];
  for (;;) {
    // In turn, since a final check may be costly and one success is enough.
    for (const step of frontier) {
      if (await isDone(step.node))
        return { solved: true, path: pathTo(step), ...tally, stopped: "solved" };
    }
    if (tally.scored >= budget) return { solved: false, path: null, ...tally, stopped: "budget" };
    const batch: Step<Node>[] = [];
    const expansions = await Promise.all(frontier.map(async ({ node }) => expand(node)));
    for (const [at, children] of expansions.entries()) {
      for (const node of children) {
        if (tally.scored + batch.length === budget) break;
        batch.push({ node, before: frontier[at]! });
      }
    }
    if (batch.length === 0) return { solved: false, path: null, ...tally, stopped: "dead-end" };

    const answers = await Promise.all(batch.map(async ({ node }) => score(node)));
    const keys = measureKeys(batch.length, (at) =>
      answers[at] ? distributionOf(answers[at], {}, () => "score") : null,
    );
    frontier = frontierChooser({ rule, ...width }, keys)([...batch.keys()]).map((at) => batch[at]!);
    tally.scored += batch.length;
    tally.failures += answers.filter((answer) => !answer).length;
    tally.kept.push(frontier.map(({ node }) => node));
  }
}

function pathTo<Node>(last: Step<Node>): Node[] {
  const path: Node[] = [];
  for (let step: Step<Node> | null = last; step; step = step.before) path.push(step.node);
  return path.reverse();
}
